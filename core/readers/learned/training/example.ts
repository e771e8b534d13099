// A reading as the numbers that are learned from.

import type { LoggedFeedback, LoggedReading } from "../../../../schemas/model.ts";
import { CHAPTER_INPUTS, Shown } from "../chapter-inputs.ts";
import { FEEDBACK_INPUTS, feedbackInputs, feedbackOf } from "../feedback-inputs.ts";
import { CHANCES, PREDICTED_TAGS } from "../outputs.ts";

/** A label that was not logged. */
export const MISSING = -1;

/** Each array has a row for each turn. */
export type Example = {
  turns: number;
  chapters: Float32Array;
  feedback: Float32Array;
  /** 1, 0 or MISSING for each of CHANCES. */
  labels: Int8Array;
  /** 0 where there is no rating. */
  stars: Int8Array;
  /** The logarithm of seconds, or NaN. */
  dwell: Float32Array;
  /** After `turn`, the reader preferred one chapter to another: its inputs less the other's. */
  pair?: { turn: number; difference: number[] };
};

function labelsOf({ explicit, implicit }: LoggedFeedback): number[] {
  const { rating, like, favorite, tags, comment } = explicit;
  const { continue_next, fast_swipe, reread } = implicit;
  const actions = [Boolean(rating), like, favorite, continue_next, fast_swipe, reread, Boolean(comment)];
  return [...actions, ...PREDICTED_TAGS.map((tag) => tags?.includes(tag))].map((did) =>
    Number(did ?? MISSING),
  );
}

export function exampleOf({ language, events }: Pick<LoggedReading, "language" | "events">): Example {
  const turns = events.length;
  const example = {
    turns,
    chapters: new Float32Array(turns * CHAPTER_INPUTS.length),
    feedback: new Float32Array(turns * FEEDBACK_INPUTS.length),
    labels: new Int8Array(turns * CHANCES.length),
    stars: new Int8Array(turns),
    dwell: new Float32Array(turns),
  };
  const shown = new Shown(language);
  for (const [at, event] of events.entries()) {
    const logged = feedbackOf(event);
    const seconds = logged.implicit.dwell_time_sec;
    example.chapters.set(shown.inputsFor(event), at * CHAPTER_INPUTS.length);
    example.feedback.set(feedbackInputs(event), at * FEEDBACK_INPUTS.length);
    example.labels.set(labelsOf(logged), at * CHANCES.length);
    example.stars[at] = logged.explicit.rating ?? 0;
    example.dwell[at] = seconds ? Math.log(seconds) : Number.NaN;
    shown.add(event);
  }
  return example;
}

export function rowOf({ turns }: Example, rows: Float32Array | Int8Array, at: number): number[] {
  const width = rows.length / turns;
  const row: number[] = [];
  for (let i = at * width; row.length < width; i++) row.push(rows[i]);
  return row;
}
