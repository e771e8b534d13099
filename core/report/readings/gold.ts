// Gold updates in sentences.
import type { Trajectory } from "../../../schemas/trajectories.ts";
import type { Lifetime, NoUpdateReason, Operation, Update } from "../../../schemas/updates.ts";
import { joined, type Span } from "../model.ts";

export const NO_UPDATE: Record<NoUpdateReason, string> = {
  "": "No update.",
  no_signal: "No update: the reader gave no rating, like, skim or words.",
  insufficient_evidence: "No update: the feedback is too little to change a rule.",
  likely_noise: "No update: a rating or praise was set aside as likely noise.",
  not_about_taste: "No update: the reader's words name no taste.",
  already_known: "No update: the feedback repeats an update in force.",
};

const SAYS: Record<Operation, (update: Update) => Span[]> = {
  add_or_increase_weight: (update) => ["Give ", ...ruleOf(update), until(update)],
  supersede: (update) => ["Take the taste to have changed, and give ", ...ruleOf(update), until(update)],
  roll_back: (update) => ["Withdraw the rule for ", ...ruleOf(update), ", as if it had never been made"],
  ask_user: (update) => ["Ask whether the reader wants more or less ", { code: update.axis }, until(update)],
  schedule_payoff: (update) => [`Come back to the thread “${update.thread}”`, until(update)],
  recap: (update) => ["Recap before chapters of high ", { code: "continuity_risk" }, until(update)],
  vary: (update) => ["For variety, give ", ...ruleOf(update), until(update)],
  retire: ({ thread, axis }) =>
    thread
      ? [`Stop waiting for the thread “${thread}”, which this chapter takes up`]
      : ["Drop the question about ", { code: axis }, ", which the reader has now spoken to"],
};

const LASTS: Record<Lifetime, (lastTurn: number) => string> = {
  until_contradicted: () => ", until feedback contradicts it",
  until_arc_resolution: (turn) => `, until the arc ends at turn ${turn}`,
  until_paid_or_due: (turn) => ` by turn ${turn}`,
  until_answered: (turn) => `, and wait for an answer until turn ${turn}`,
  few_turns: (turn) => `, until turn ${turn}`,
  immediate: () => "",
};

/** What the agent is to do, and which earlier updates of the trajectory that ends. */
export function goldSentence(update: Update, { events }: Trajectory): Span[] {
  const ended = events.flatMap(({ turn, gold_agent_state_update }) =>
    gold_agent_state_update
      .filter(({ id }) => update.replaces.includes(id))
      .map((earlier) => [`turn ${turn}'s `, ...nounOf(earlier)]),
  );
  return [
    ...SAYS[update.operation](update),
    ".",
    ...(ended.length > 0 ? [" This ends ", ...joined(ended, " and "), "."] : []),
  ];
}

function until({ ttl, expires_turn }: Update): string {
  return LASTS[ttl](expires_turn);
}

function ruleOf({ direction, axis, scope }: Update): Span[] {
  return [`${direction} `, { code: axis }, ` in ${scope.replaceAll("_", " ")}`];
}

/** Only a question, a thread or a rule is ever ended by a later update. */
function nounOf(update: Update): Span[] {
  if (update.operation === "ask_user") return ["question"];
  return update.thread ? [`plan for “${update.thread}”`] : ["rule for ", ...ruleOf(update)];
}
