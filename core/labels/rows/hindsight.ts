import { AXES, SceneClass } from "../../../schemas/novels.ts";
import type { Hindsight, Phenomenon } from "../../../schemas/state-updates.ts";
import type { Trajectory, TrajectoryEvent } from "../../../schemas/trajectories.ts";
import type { Update } from "../../../schemas/updates.ts";
import { perAxis } from "../../feedback/levels.ts";
import { hundredths } from "../../math/numbers.ts";
import { tasteOf } from "../../readers/rules/traits.ts";
import { isTasteUpdate, signOf } from "../gold/context.ts";
import { SCENE_SCOPES } from "../gold/scopes.ts";
import type { Tastes } from "./hidden.ts";

const COLD_START_TURNS = 3;

export function hindsightOf(tastes: Tastes, event: TrajectoryEvent): Hindsight {
  return {
    utility: event.hidden_utility,
    taste: perAxis((axis) => hundredths(trueTaste(tastes, event, axis, event.scene_class))),
    reader_state: event.hidden_reader_state_after,
    verdicts: event.gold_agent_state_update.map((update) => ({
      update_id: update.id,
      correct: isBorneOut(tastes, event, update),
    })),
  };
}

function trueTaste(tastes: Tastes, event: TrajectoryEvent, axis: number, scene?: SceneClass): number {
  const [created] = event.hidden_reader_state_after.created_tastes;
  const layer = created && { axis: AXES.indexOf(created.axis), weight: created.weight };
  return tasteOf(tastes, axis, event.turn, scene, layer);
}

/** A global rule is judged by the reader's general taste, and a scoped one by the taste in its scene class. */
export function isBorneOut(tastes: Tastes, event: TrajectoryEvent, update: Update): boolean {
  const causes = event.hidden_causes;
  switch (update.operation) {
    case "add_or_increase_weight":
    case "supersede":
      return hasTrueSign(tastes, event, update);
    case "roll_back":
      return !hasTrueSign(tastes, event, update);
    case "schedule_payoff":
      return event.hidden_reader_state_after.expectations.includes(`${event.hook.kind}:${update.thread}`);
    case "recap":
      return causes.includes("confusion");
    case "vary":
      return causes.includes("overexposure");
    case "ask_user":
      return causes.some(isMisleading) || isUnsettled(tastes, event, update);
    case "retire":
      return update.target === "memory.pending" ? !causes.some(isMisleading) : causes.includes("payoff");
  }
}

function hasTrueSign(tastes: Tastes, event: TrajectoryEvent, update: Update): boolean {
  const scene: SceneClass | undefined = SceneClass.options[SCENE_SCOPES.indexOf(update.scope)];
  return signOf(update) * trueTaste(tastes, event, axisOf(update), scene) > 0;
}

function isMisleading(cause: string): boolean {
  return cause === "sarcasm" || cause === "wrong_axis" || cause === "misclick" || cause === "false_statement";
}

/** The taste in this chapter is not the one that the reader came with. */
function isUnsettled(tastes: Tastes, event: TrajectoryEvent, update: Update): boolean {
  const axis = axisOf(update);
  return tastes.taste[axis] * trueTaste(tastes, event, axis, event.scene_class) < 0;
}

function axisOf({ axis }: Update): number {
  return axis === "none" ? -1 : AXES.indexOf(axis);
}

export function phenomenaOf(trajectory: Trajectory, event: TrajectoryEvent): Phenomenon[] {
  const { flips, implicit_axes, contextual_axes } = trajectory.hidden_reader_traits;
  const { explicit, implicit } = event.observed_feedback;
  const phenomena: Phenomenon[] = [...event.hidden_causes];
  const note = (phenomenon: Phenomenon, present: boolean): void => {
    if (present && !phenomena.includes(phenomenon)) phenomena.push(phenomenon);
  };
  note("cold_start", event.turn <= COLD_START_TURNS);
  note("after_flip", flips.length > 0 && event.turn > flips[0].turn);
  for (const { axis } of event.gold_agent_state_update.filter(isTasteUpdate)) {
    const isImplicit = implicit_axes.some((other) => other === axis);
    const isContextual = contextual_axes.some((other) => other.axis === axis);
    note(isImplicit ? "implicit_taste" : isContextual ? "contextual_taste" : "explicit_taste", true);
    note("created_taste", event.hidden_reader_state_after.created_tastes[0]?.axis === axis);
  }
  note("behaviour_only", explicit.rating === null && explicit.tags.length === 0 && explicit.comment === null);
  note("skim", implicit.fast_swipe);
  note("leaving", !implicit.continue_next);
  return phenomena;
}
