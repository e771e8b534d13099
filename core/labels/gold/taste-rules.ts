import { AXES, SceneClass } from "../../../schemas/novels.ts";
import type { Update } from "../../../schemas/updates.ts";
import { AXIS_COUNT } from "../../feedback/levels.ts";
import { hundredths, logistic } from "../../math/numbers.ts";
import type { Beliefs } from "./beliefs.ts";
import { type Context, type Draft, directionOf, isTasteUpdate, signOf } from "./context.ts";
import { SCENE_COUNT } from "./filter.ts";
import { POLICY } from "./policy.ts";
import { SCENE_SCOPES, scopesOf } from "./scopes.ts";

/** logistic(1.702 z) is within 0.01 of the normal distribution function. */
const LOGISTIC_PER_Z = 1.702;

/** Memory and critic. An axis gets at most one update a turn, and only on a turn that bore on it. */
export function updateTastes(context: Context): void {
  const { now, held } = context;
  for (let axis = 0; axis < AXIS_COUNT; axis++) {
    if (Math.abs(now.shifts[axis]) < POLICY.evidence_z) continue;
    const sign = Math.sign(now.shifts[axis]);
    const rules = held.filter((update) => update.axis === AXES[axis] && isTasteUpdate(update));
    const draft = reversal(context, axis, sign, rules) ?? addition(context, axis, sign, rules);
    if (draft) context.issue(draft);
  }
}

/** The belief, the way of `sign`, in the scene classes that a rule covers. */
function beliefIn(beliefs: Beliefs, rule: Update, axis: number, sign: number): number {
  const scene = SCENE_SCOPES.indexOf(rule.scope);
  return sign * (scene < 0 ? beliefs.meanZ(axis) : beliefs.z(axis, scene));
}

function confidenceOf(z: number): number {
  return hundredths(logistic(LOGISTIC_PER_Z * z));
}

/** If a rule had good grounds, the reader has changed. If not, it should never have been made. */
function reversal({ beliefs }: Context, axis: number, sign: number, rules: Update[]): Draft | undefined {
  const rule = rules.find((held) => signOf(held) === -sign && beliefIn(beliefs, held, axis, sign) > 0);
  if (!rule) return;
  const z = beliefIn(beliefs, rule, axis, sign);
  const madeOn = rule.evidence[rule.evidence.length - 1];
  const { target, scope, anti_scope, layer } = rule;
  const shared = {
    ...{ target, scope, anti_scope, layer, axis: rule.axis, confidence: confidenceOf(z) },
    evidence: beliefs.evidence(axis, sign).filter((turn) => turn > madeOn),
  };
  if (beliefs.evidence(axis, -sign).length < POLICY.well_founded_turns || layer === "arc") {
    return {
      ...shared,
      operation: "roll_back",
      direction: rule.direction,
      ttl: "immediate",
      replaces: [rule.id],
    };
  }
  if (z < POLICY.supersede_z) return;
  const replaces = scope === "all_scenes" ? rules.map(({ id }) => id) : [rule.id];
  return {
    ...shared,
    operation: "supersede",
    direction: directionOf(sign),
    ttl: "until_contradicted",
    replaces,
  };
}

function addition(context: Context, axis: number, sign: number, rules: Update[]): Draft | undefined {
  const { beliefs, now, arc, turn } = context;
  const here = sign * beliefs.z(axis, now.scene);
  if (here < POLICY.arc_z) return;
  const global = rules.find(({ scope }) => scope === "all_scenes");
  if (global && signOf(global) === sign) return;
  const evidence = beliefs.evidence(axis, sign);
  if (evidence.length < POLICY.least_evidence) return;
  const scoped = rules.find(({ scope }) => scope === SCENE_SCOPES[now.scene]);
  const add = (z: number): Omit<Draft, "target" | "ttl" | "layer"> => ({
    operation: "add_or_increase_weight",
    axis: AXES[axis],
    direction: directionOf(sign),
    confidence: confidenceOf(z),
    evidence,
  });

  const weakest = Math.min(sign * beliefs.z(axis, 0), sign * beliefs.z(axis, 1), sign * beliefs.z(axis, 2));
  if (weakest >= POLICY.add_z && !global) {
    const replaces = rules.map(({ id }) => id);
    const target = "memory.preferences";
    return {
      ...add(weakest),
      target,
      scope: "all_scenes",
      ttl: "until_contradicted",
      layer: "stable",
      replaces,
    };
  }
  // Beside a global rule, which then points the other way, a scoped one is an exception to it.
  if (scoped) return;
  const critic = { target: "critic.checklist", ...scopesOf(SceneClass.options[now.scene]) } as const;
  if (arc?.axis === axis && arc.sign === sign && turn > arc.firstTurn && turn < arc.lastTurn) {
    return { ...add(here), ...critic, ttl: "until_arc_resolution", expires_turn: arc.lastTurn, layer: "arc" };
  }
  const elsewhere = (SCENE_COUNT * sign * beliefs.meanZ(axis) - here) / (SCENE_COUNT - 1);
  if (here < POLICY.add_z || elsewhere >= POLICY.scoped_gap_z) return;
  return { ...add(here), ...critic, ttl: "until_contradicted", layer: "contextual" };
}
