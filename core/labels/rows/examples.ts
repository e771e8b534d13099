import type { PreferenceUpdate, StateUpdateExample } from "../../../schemas/state-updates.ts";
import type { Observation, Trajectory } from "../../../schemas/trajectories.ts";
import type { NoUpdateReason, Operation, Update } from "../../../schemas/updates.ts";
import { Channel, type Draws } from "../../math/draws.ts";
import { hundredths } from "../../math/numbers.ts";
import { agentState, componentOf } from "../gold/agent-state.ts";
import { isAnswer, isTasteUpdate } from "../gold/context.ts";
import type { Label } from "../gold/labeller.ts";
import { tastesIn } from "./hidden.ts";
import { hindsightOf, phenomenaOf } from "./hindsight.ts";

/**
 * The share of turns that become examples, by their first update's operation or their reason for none.
 * Rare labels are kept whole, and the no-ops that are kept are mostly those that look like updates.
 */
const SAMPLED: Record<Operation | "answer" | Exclude<NoUpdateReason, "">, number> = {
  supersede: 1,
  roll_back: 1,
  ask_user: 1,
  add_or_increase_weight: 0.7,
  vary: 0.5,
  recap: 0.25,
  schedule_payoff: 0.2,
  answer: 0.1,
  retire: 0.07,
  likely_noise: 0.4,
  already_known: 0.25,
  not_about_taste: 0.08,
  insufficient_evidence: 0.07,
  no_signal: 0.01,
};

/**
 * One turn at random is always taken, so that every reader has an example. The weights allow for it. A reader who
 * was `sought` is no random draw, so they give only the turns with that operation.
 */
export function sampleExamples(
  draws: Draws,
  trajectory: Trajectory,
  observation: Observation,
  labels: Label[],
  sought?: Operation,
): StateUpdateExample[] {
  const { trajectory_id, novel_id, language, events } = trajectory;
  const tastes = tastesIn(trajectory);
  const certain = 1 + draws.below(events.length, 0, Channel.example);
  const examples: StateUpdateExample[] = [];
  for (const event of events) {
    const { turn } = event;
    const { updates, reason } = labels[turn - 1];
    const share = SAMPLED[reason || (isAnswer(updates[0]) ? "answer" : updates[0].operation)];
    const taken = sought
      ? updates.some(({ operation }) => operation === sought)
      : turn === certain || draws.uniform(turn, Channel.example) < share;
    if (!taken) continue;
    examples.push({
      example_id: `${trajectory_id}_${turn}`,
      trajectory_id,
      novel_id,
      language,
      turn,
      history: observation.events.slice(0, turn),
      ...goldFields(labels[turn - 1]),
      future_probes: event.future_probes,
      hidden_hindsight: hindsightOf(tastes, event),
      phenomena: phenomenaOf(trajectory, event),
      weight: hundredths(1 / (share + (1 - share) / events.length)),
    });
  }
  return examples;
}

type GoldFields = Pick<
  StateUpdateExample,
  | "agent_state_before"
  | "gold_preference_update"
  | "gold_agent_state_update"
  | "no_update_reason"
  | "component_targets"
>;

export function goldFields({ updates, reason, before }: Label): GoldFields {
  return {
    agent_state_before: agentState(before),
    gold_preference_update: updates.filter(isTasteUpdate).map(preferenceUpdate),
    gold_agent_state_update: updates,
    no_update_reason: reason,
    component_targets: [...new Set(updates.map(componentOf))],
  };
}

function preferenceUpdate({
  axis,
  direction,
  operation,
  scope,
  layer,
  confidence,
}: Update): PreferenceUpdate {
  const change = operation === "supersede" ? "reversed" : operation === "roll_back" ? "withdrawn" : "learned";
  // A taste update always has an axis and a direction.
  return { axis, direction, change, scope, layer, confidence } as PreferenceUpdate;
}
