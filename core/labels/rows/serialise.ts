import type { ObservedEvent } from "../../../schemas/feedback.ts";
import type { StateUpdateExample } from "../../../schemas/state-updates.ts";
import type { TrajectoryEvent } from "../../../schemas/trajectories.ts";
import type { ReaderRows } from "./rows.ts";

const [NEWLINE, COMMA] = Buffer.from("\n,");

/** A row's JSON, in pieces of text and of UTF-8. Joining them would only copy it once more. */
export type Line = (string | Uint8Array)[];

export type ReaderLines = {
  trajectory: Line;
  observation: Line;
  examples: Line[];
  pairs: Line[];
  turns: Line[];
};

/** The same text as JSON.stringify gives for each row. */
export function serialise({ trajectory, observation, examples, pairs, turns }: ReaderRows): ReaderLines {
  const { texts, line, withHistory } = serialiseReading(observation);
  const events = trajectory.events.map((event, at) => extended(texts[at], event));
  return {
    trajectory: withList({ ...trajectory, events: [] }, "events", events.join(",")),
    observation: line,
    examples: examples.map(withHistory),
    pairs: pairs.map(withHistory),
    turns: turns.map(withHistory),
  };
}

type SerialisedReading = { texts: string[]; line: Line; withHistory(row: { history: object[] }): Line };

/** An event stands in its reading and in the history of every later example, so it is serialised and encoded once. */
export function serialiseReading(reading: { events: object[] }): SerialisedReading {
  const texts = reading.events.map((event) => JSON.stringify(event));
  // JSON.stringify writes no line break, so breaks mark where each event ends until they become commas.
  const bytes = Buffer.from(texts.join("\n"));
  const ends = [0];
  for (let at = bytes.indexOf(NEWLINE); at >= 0; at = bytes.indexOf(NEWLINE, at)) {
    bytes[at] = COMMA;
    ends.push(at);
  }
  ends.push(bytes.length);
  function withHistory(row: { history: object[] }): Line {
    const { history } = row;
    const isPrefix = history.every((event, at) => event === reading.events[at]);
    const items = isPrefix
      ? bytes.subarray(0, ends[history.length])
      : history
          .map((event, at) => (event === reading.events[at] ? texts[at] : JSON.stringify(event)))
          .join(",");
    return withList({ ...row, history: [] }, "history", items);
  }
  return { texts, line: withList({ ...reading, events: [] }, "events", bytes), withHistory };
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
function withList(row: object, key: string, items: string | Uint8Array): Line {
  const json = JSON.stringify(row);
  const opening = `"${key}":[`;
  const inside = json.indexOf(opening) + opening.length;
  return [json.slice(0, inside), items, json.slice(inside)];
}

/** The history is most of an example's line, and counting labels does not need it. */
export function parseWithoutHistory(line: string): Omit<StateUpdateExample, "history"> {
  return JSON.parse(
    line.slice(0, line.indexOf('"history":')) + line.slice(line.lastIndexOf('"agent_state_before":')),
  );
}
