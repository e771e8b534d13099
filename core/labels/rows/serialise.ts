import type { ObservedEvent } from "../../../schemas/feedback.ts";
import type { StateUpdateExample } from "../../../schemas/state-updates.ts";
import type { TrajectoryEvent } from "../../../schemas/trajectories.ts";
import type { ReaderRows } from "./rows.ts";

export type ReaderLines = {
  trajectory: string;
  observation: string;
  examples: string[];
  pairs: string[];
  turns: string[];
};

/**
 * The same text as JSON.stringify gives for each row. An observed event stands in the observation, in the
 * trajectory and in the history of every later example, so it is serialised once and its text reused.
 */
export function serialise({ trajectory, observation, examples, pairs, turns }: ReaderRows): ReaderLines {
  const texts = observation.events.map((event) => JSON.stringify(event));
  const textOf = (event: ObservedEvent, at: number): string =>
    event === observation.events[at] ? texts[at] : JSON.stringify(event);
  const withHistory = (row: { history: ObservedEvent[] }): string =>
    withList({ ...row, history: [] }, "history", row.history.map(textOf));
  return {
    trajectory: withList(
      { ...trajectory, events: [] },
      "events",
      trajectory.events.map((event, at) => extended(texts[at], event)),
    ),
    observation: withList({ ...observation, events: [] }, "events", texts),
    examples: examples.map(withHistory),
    pairs: pairs.map(withHistory),
    turns: turns.map(withHistory),
  };
}

/** An observed event's text, with the fields that only the trajectory has. */
function extended(observed: string, event: TrajectoryEvent): string {
  const rest: Omit<TrajectoryEvent, keyof ObservedEvent> = {
    hidden_utility: event.hidden_utility,
    hidden_reader_state_after: event.hidden_reader_state_after,
    hidden_causes: event.hidden_causes,
    gold_agent_state_update: event.gold_agent_state_update,
    gold_no_update_reason: event.gold_no_update_reason,
    future_probes: event.future_probes,
  };
  return `${observed.slice(0, -1)},${JSON.stringify(rest).slice(1)}`;
}

/** Fills the row's empty list. Quotes inside a string are escaped, so no value can pass for the key. */
export function withList(row: object, key: string, items: string[]): string {
  const json = JSON.stringify(row);
  const opening = `"${key}":[`;
  const inside = json.indexOf(opening) + opening.length;
  return json.slice(0, inside) + items.join(",") + json.slice(inside);
}

/** The history is most of an example's line, and counting labels does not need it. */
export function parseWithoutHistory(line: string): Omit<StateUpdateExample, "history"> {
  return JSON.parse(
    line.slice(0, line.indexOf('"history":')) + line.slice(line.lastIndexOf('"agent_state_before":')),
  );
}
