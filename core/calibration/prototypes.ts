import type { Calibration, Prototype } from "../../schemas/calibration.ts";
import { AXES, type Axis } from "../../schemas/novels.ts";
import type { TropePrior } from "../../schemas/priors.ts";
import { compareText } from "../digest.ts";
import { perAxis } from "../feedback/levels.ts";
import { dot, tenThousandths, total } from "../math/numbers.ts";

/** Kinds of reader, all assumed. Tropes decide how common each is, and pull it their way. */
const ANCHORS: Record<string, Partial<Record<Axis, number>>> = {
  "fast-agency": { pacing_speed: 0.8, agency: 0.7, lore_density: -0.4, continuity_risk: -0.1 },
  "lore-slowburn": { lore_density: 0.8, pacing_speed: -0.6, dialogue: -0.3, continuity_risk: -0.1 },
  "consistency-first": { continuity_risk: -0.8, lore_density: 0.2, agency: 0.2, tension: -0.2 },
  "heroine-led": { female_agency: 0.9, agency: 0.3, dialogue: 0.2, continuity_risk: -0.2 },
  "dark-suspense": { tension: 0.8, sentiment: -0.6, pacing_speed: 0.2 },
  comfort: { sentiment: 0.7, tension: -0.7, pacing_speed: -0.2, continuity_risk: -0.2 },
  "banter-and-drama": { dialogue: 0.8, lore_density: -0.4, sentiment: 0.2, continuity_risk: -0.2 },
};

/** This share of readers is spread evenly, so that no kind vanishes for want of a trope. */
const EVEN_SHARE = 0.2;
/** How far a prototype moves from its anchor towards its tropes. */
const TROPE_PULL = 0.3;
/** A trope that resembles no anchor more than this (as a cosine) is left out. */
const MIN_LIKENESS = 0.2;
const TROPES_NAMED = 5;

type Member = { name: string; weight: number; leanings: number[] };

/** Each trope joins the anchor that it most resembles, weighted by the novels that carry it. */
export function fitPrototypes(tropes: TropePrior[]): Prototype[] {
  const anchors = Object.entries(ANCHORS).map(([name, taste]) => ({
    name,
    taste: AXES.map((axis) => taste[axis] ?? 0),
    members: [] as Member[],
  }));
  // A vocabulary without a novel list has no counts, and then each trope counts once.
  const counted = tropes.some((trope) => trope.novel_count > 0);
  for (const trope of tropes.toSorted((a, b) => compareText(a.name, b.name) || compareText(a.kind, b.kind))) {
    const leanings = AXES.map((axis) => trope.axis_leanings[axis]);
    const likeness = anchors.map(({ taste }) => cosine(taste, leanings));
    const best = Math.max(...likeness);
    const weight = counted ? trope.novel_count : 1;
    if (best >= MIN_LIKENESS && weight > 0) {
      anchors[likeness.indexOf(best)].members.push({ name: trope.name, weight, leanings });
    }
  }
  const allWeight = total(anchors.map(({ members }) => weightOf(members)));
  return anchors.map(({ name, taste, members }) => {
    const even = 1 / anchors.length;
    const fitted = allWeight > 0 ? weightOf(members) / allWeight : even;
    const centre = members.length > 0 ? pullTowards(taste, members) : taste;
    const commonest = members.toSorted((a, b) => b.weight - a.weight).map((member) => member.name);
    return {
      name,
      share: tenThousandths(EVEN_SHARE * even + (1 - EVEN_SHARE) * fitted),
      taste: perAxis((axis) => tenThousandths(centre[axis])),
      origin: allWeight > 0 ? "fitted" : "assumed",
      tropes: [...new Set(commonest)].slice(0, TROPES_NAMED),
    };
  });
}

/** The mean and spread of each taste over the mix of prototypes. */
export function coldStart(prototypes: Prototype[], personalSd: number): Calibration["cold_start"] {
  const meanOf = (value: (prototype: Prototype) => number): number =>
    total(prototypes.map((prototype) => prototype.share * value(prototype)));
  const mean = perAxis((_, axis) => tenThousandths(meanOf(({ taste }) => taste[axis])));
  const sd = perAxis((_, axis) => {
    const between = meanOf(({ taste }) => (taste[axis] - mean[axis]) * (taste[axis] - mean[axis]));
    return tenThousandths(Math.sqrt(between + personalSd * personalSd));
  });
  return { mean, sd };
}

/** Tropes give a direction only: their leanings are scaled to the anchor's strength. */
function pullTowards(anchor: number[], members: Member[]): number[] {
  const direction = anchor.map((_, axis) =>
    total(members.map(({ weight, leanings }) => weight * leanings[axis])),
  );
  const scale = Math.sqrt(dot(anchor, anchor) / dot(direction, direction));
  return anchor.map((taste, axis) => (1 - TROPE_PULL) * taste + TROPE_PULL * scale * direction[axis]);
}

function weightOf(members: Member[]): number {
  return total(members.map(({ weight }) => weight));
}

function cosine(a: number[], b: number[]): number {
  const lengths = Math.sqrt(dot(a, a) * dot(b, b));
  return lengths > 0 ? dot(a, b) / lengths : 0;
}
