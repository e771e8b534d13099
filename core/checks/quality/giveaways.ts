// Check 17: no threshold on one observed field may decide another, unless by definition.

import type { Calibration } from "../../../schemas/calibration.ts";
import { type ObservedEvent, STANCES, STATE_REMARKS } from "../../../schemas/feedback.ts";
import { areaUnderCurve } from "../../math/statistics.ts";
import { parameterValues } from "../../readers/rules/parameters.ts";
import { check, type Gauge, increment } from "./parts.ts";

/** `pace` is dwell over the time that a typical reader needs. */
type Feedback = ObservedEvent["observed_feedback"]["explicit"] &
  ObservedEvent["observed_feedback"]["implicit"] & { pace: number };

/** A field's thresholds, and its value, which is null where the reader gave none. Names share a field up to a colon. */
type Field = { name: string; cuts: number[]; of(feedback: Feedback): number | boolean | null };

const LIKED = new Map<string, boolean>(STANCES.map(({ tag, liked }) => [tag, liked]));
const flag = (name: string, of: Field["of"]): Field => ({ name, cuts: [1], of });

const FIELDS: Field[] = [
  { name: "rating", cuts: [2, 3, 4, 5], of: ({ rating }) => rating },
  { name: "dwell_time_sec", cuts: [0.25, 0.5, 0.75, 1, 1.5, 2], of: ({ pace }) => pace },
  { name: "scroll_depth", cuts: [0.6, 0.8, 0.92, 0.96, 0.99], of: ({ scroll_depth }) => scroll_depth },
  ...(["like", "favorite", "fast_swipe", "reread", "continue_next", "prior_feedback_fulfilled"] as const).map(
    (name) => flag(name, (feedback) => feedback[name]),
  ),
  flag("comment", ({ comment }) => comment !== null),
  flag("stated_preferences", ({ stated_preferences }) => stated_preferences.length > 0),
  flag("tags:praise", ({ tags }) => LIKED.get(tags[0]) ?? null),
  ...STATE_REMARKS.map((remark) => flag(`tags:${remark}`, ({ tags }) => tags.includes(remark))),
];
const PAIRS = FIELDS.flatMap((_, i) => [...Array(i).keys()].map((j) => [i, j] as const)).filter(
  ([i, j]) => !byDefinition(FIELDS[i].name, FIELDS[j].name),
);

/** A skim is a short dwell, and dwell is the time spent on as much as was scrolled. */
function byDefinition(a: string, b: string): boolean {
  const timed = b === "dwell_time_sec" && (a === "fast_swipe" || a === "scroll_depth");
  return timed || a.split(":")[0] === b.split(":")[0];
}

/** A rule may hold only beside another field's value, so pairs are also tried within each value of these. */
const GIVEN = ["fast_swipe", "reread", "continue_next", "like"];

/** With fewer turns than this expected in a corner, its being empty could be chance. */
const LEAST_EXPECTED = 100;
const TURNS_NEEDED = 20_000;

/** A turn as one character a field: how many of its thresholds the value reaches, or this for null. */
const ABSENT = 9;

export function giveawayGauge(calibration: Calibration): Gauge {
  const { words_per_minute, characters_per_minute } = parameterValues(calibration.parameters);
  const counts = new Map<string, number>();
  const [depths, stays]: [number[], boolean[]] = [[], []];
  return {
    add({ events, language }) {
      const speed = language === "zh" ? characters_per_minute : words_per_minute;
      for (const {
        observed_feedback: { explicit, implicit },
        length,
      } of events) {
        const pace = (implicit.dwell_time_sec * speed) / (60 * Math.max(1, length));
        const feedback = Object.assign({ pace }, explicit, implicit);
        increment(counts, String.fromCharCode(...FIELDS.map((field) => levelOf(field, feedback))));
        depths.push(implicit.scroll_depth);
        stays.push(implicit.continue_next);
      }
    },
    read() {
      const { name, share } = emptiestCorner([...counts]);
      const size = { rows: depths.length, needs: TURNS_NEEDED };
      return check(
        17,
        "One field decides another",
        {
          name: `Turns found over turns expected, for the rarest two values together (${name})`,
          value: share,
          min: 0.05,
          ...size,
        },
        {
          name: "AUC of scroll_depth for continue_next",
          value: areaUnderCurve(depths, stays),
          max: 0.7,
          ...size,
        },
      );
    },
  };
}

function levelOf({ cuts, of }: Field, feedback: Feedback): number {
  const value = of(feedback);
  return value === null ? ABSENT : cuts.findLastIndex((cut) => Number(value) >= cut) + 1;
}

type Turns = [levels: string, count: number][];
type Corner = { name: string; share: number };

function emptiestCorner(all: Turns): Corner {
  const subsets = GIVEN.flatMap((name) =>
    [0, 1].map((level) => {
      const field = FIELDS.findIndex((other) => other.name === name);
      const turns = all.filter(([levels]) => levels.charCodeAt(field) === level);
      return { among: `, where ${name} is ${level === 1}`, turns };
    }),
  );
  let emptiest: Corner = { name: "none", share: Number.NaN };
  for (const { among, turns } of [{ among: "", turns: all }, ...subsets]) {
    for (const [a, b] of PAIRS) {
      for (const { name, share } of cornersOf(turns, a, b)) {
        if (!(share >= emptiest.share)) emptiest = { name: name + among, share };
      }
    }
  }
  return emptiest;
}

/** For each side of each threshold of both fields: the turns there, over as many as independence would give. */
function* cornersOf(turns: Turns, a: number, b: number): Generator<Corner> {
  const table = new Float64Array((ABSENT + 1) * (ABSENT + 1));
  for (const [levels, count] of turns)
    table[levels.charCodeAt(a) * (ABSENT + 1) + levels.charCodeAt(b)] += count;
  const sum = (rows: number[], columns: number[]): number => {
    let found = 0;
    for (const row of rows) for (const column of columns) found += table[row * (ABSENT + 1) + column];
    return found;
  };
  const [allA, allB] = [levelsFrom(FIELDS[a]), levelsFrom(FIELDS[b])];
  for (const one of sidesOf(FIELDS[a])) {
    for (const other of sidesOf(FIELDS[b])) {
      const expected = (sum(one.levels, allB) * sum(allA, other.levels)) / sum(allA, allB);
      if (expected >= LEAST_EXPECTED)
        yield { name: `${one.name} with ${other.name}`, share: sum(one.levels, other.levels) / expected };
    }
  }
}

function levelsFrom({ cuts }: Field): number[] {
  return [...cuts.keys(), cuts.length];
}

function sidesOf(field: Field): { name: string; levels: number[] }[] {
  const { name, cuts } = field;
  return cuts.flatMap((cut, at) => [
    {
      name: cuts.length === 1 ? `no ${name}` : `${name} under ${cut}`,
      levels: levelsFrom(field).slice(0, at + 1),
    },
    { name: cuts.length === 1 ? name : `${name} from ${cut}`, levels: levelsFrom(field).slice(at + 1) },
  ]);
}
