// Minibatches of readings, a turn at a time.

import { Channel, type Draws } from "../../../math/draws.ts";
import { CHAPTER_INPUTS } from "../chapter-inputs.ts";
import { FEEDBACK_INPUTS, STARS } from "../feedback-inputs.ts";
import { CHANCES } from "../outputs.ts";
import { type Example, MISSING } from "./example.ts";

/** `rated`, `known`, `timed` and `paired` are 1 where what comes before them was logged, and 0 in padding. */
export type BatchTurn<T> = Record<
  "chapter" | "feedback" | "stars" | "rated" | "labels" | "known" | "dwell" | "timed" | "pair" | "paired",
  T
>;

/** This many batches are sorted by length together, so that little of any is padding. */
const BATCHES_SORTED = 16;

function shuffled<T>(items: T[], draws: Draws, part: number): T[] {
  const order = [...items];
  for (let last = order.length - 1; last > 0; last--) {
    const other = draws.below(last + 1, last, Channel.example, part);
    [order[last], order[other]] = [order[other], order[last]];
  }
  return order;
}

function chunks<T>(items: T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) =>
    items.slice(at * size, (at + 1) * size),
  );
}

export function batchesOf(examples: Example[], size: number, draws: Draws): Example[][] {
  const pools = chunks(shuffled(examples, draws, 0), size * BATCHES_SORTED);
  const sorted = pools.flatMap((pool) => pool.sort((a, b) => b.turns - a.turns));
  return shuffled(chunks(sorted, size), draws, 1);
}

/** One turn of each example, padded to `size` rows. */
export function turnOf(batch: Example[], at: number, size: number): BatchTurn<Float32Array<ArrayBuffer>> {
  const rows = (width: number): Float32Array<ArrayBuffer> => new Float32Array(size * width);
  const width = batch[0].chapters.length / batch[0].turns;
  const [inputs, chances] = [FEEDBACK_INPUTS.length, CHANCES.length];
  const turn = {
    chapter: rows(width),
    feedback: rows(inputs),
    stars: rows(STARS.length),
    rated: rows(1),
    labels: rows(chances),
    known: rows(chances),
    dwell: rows(1),
    timed: rows(1),
    pair: rows(CHAPTER_INPUTS.length),
    paired: rows(1),
  };
  for (const [row, { turns, chapters, feedback, labels, stars, dwell, pair }] of batch.entries()) {
    if (at >= turns) continue;
    turn.chapter.set(chapters.subarray(at * width, (at + 1) * width), row * width);
    turn.feedback.set(feedback.subarray(at * inputs, (at + 1) * inputs), row * inputs);
    for (let i = 0; i < chances; i++) {
      if (labels[at * chances + i] === MISSING) continue;
      turn.labels[row * chances + i] = labels[at * chances + i];
      turn.known[row * chances + i] = 1;
    }
    if (stars[at] > 0) [turn.stars[row * STARS.length + stars[at] - 1], turn.rated[row]] = [1, 1];
    if (!Number.isNaN(dwell[at])) [turn.dwell[row], turn.timed[row]] = [dwell[at], 1];
    if (pair?.turn !== at + 1) continue;
    turn.pair.set(pair.difference, row * CHAPTER_INPUTS.length);
    turn.paired[row] = 1;
  }
  return turn;
}
