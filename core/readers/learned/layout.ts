// The network's weights: their shapes, and what they are before training.
import { AXIS_COUNT } from "../../feedback/levels.ts";
import { CHAPTER_INPUTS } from "./chapter-inputs.ts";
import { FEEDBACK_INPUTS, USUAL_LOG_DWELL } from "./feedback-inputs.ts";
import { CHANCES } from "./outputs.ts";

/** It begins as `start`, or 0, plus noise with a deviation of `noise` over the root of its rows. */
export type Matrix = {
  rows: number;
  columns: number;
  noise?: number;
  start?(row: number, column: number): number;
};

export type Layout<Name extends string = string> = Record<Name, Matrix>;

// Widths are multiples of four, as WebAssembly's vectors are.
/** One for each axis, one for how highly the reader rates, and three to spare. */
export const TASTES = 12;
export const MOODS = 16;
const HIDDEN = 32;
const [CHAPTER, FEEDBACK] = [CHAPTER_INPUTS.length, FEEDBACK_INPUTS.length];

/** The column of the input that is always 1, whose weights are biases. */
export const ONE = CHAPTER_INPUTS.indexOf("one");

function matrix(rows: number, columns: number, noise = 0, start?: Matrix["start"]): Matrix {
  return { rows, columns, noise, start };
}

function filled(columns: number, value: number): Matrix {
  return matrix(1, columns, 0, () => value);
}

/** One column, which starts with these values in the rows of these inputs. */
function column(inputs: string[], values: Record<string, number>, rows = inputs.length): Matrix {
  return matrix(rows, 1, 0, (row) => values[inputs[row]] ?? 0);
}

/** What goes straight from `width` inputs, the chapter's first, to the outputs. It is all of a linear model. */
export function directLayout(width: number) {
  return {
    gaps: filled(3, -0.2),
    lapse: filled(1, -4),
    location_direct: column(CHAPTER_INPUTS, { one: 0.5 }, width),
    logits_direct: matrix(width, CHANCES.length),
    dwell_direct: column(CHAPTER_INPUTS, { one: USUAL_LOG_DWELL, log_length: 1 }, width),
    dwell_sd_direct: column(CHAPTER_INPUTS, { one: -1.5 }, width),
  } satisfies Layout;
}

/** The starting values make it a plain Kalman filter over ratings and words, so that little data already does well. */
export const LAYOUT = {
  ...directLayout(CHAPTER),

  // The reader before any feedback
  prior_mean: matrix(1, TASTES),
  prior_sd: matrix(1, TASTES, 0, (_, taste) => (taste === ONE ? 0.55 : 0.18)),
  prior_factor_1: matrix(1, TASTES, 0.04),
  prior_factor_2: matrix(1, TASTES, 0.04),
  prior_factor_3: matrix(1, TASTES, 0.04),
  prior_mood: matrix(1, MOODS),

  // The emitter
  loading: matrix(CHAPTER, TASTES, 0.05, (input, taste) => Number(input === taste && input <= ONE)),
  hidden_chapter: matrix(CHAPTER, HIDDEN, 0.7),
  hidden_mood: matrix(MOODS, HIDDEN, 0.7),
  hidden_effects: matrix(TASTES, HIDDEN, 0.7),
  hidden_liking: matrix(1, HIDDEN, 0.3),
  hidden_doubt: matrix(1, HIDDEN, 0.3),
  location_hidden: matrix(HIDDEN, 1, 0.05),
  noise_hidden: matrix(HIDDEN, 1, 0.05),
  noise_bias: filled(1, -1.8),
  logits_hidden: matrix(HIDDEN, CHANCES.length, 0.1),
  logits_effects: matrix(TASTES, CHANCES.length),
  logits_location: matrix(1, CHANCES.length),
  dwell_hidden: matrix(HIDDEN, 1, 0.05),
  dwell_mood: matrix(MOODS, 1, 0.05),
  dwell_sd_hidden: matrix(HIDDEN, 1, 0.05),

  // The encoder
  words: matrix(FEEDBACK, TASTES, 0, (input, taste) => Number(input === taste && input < AXIS_COUNT)),
  heard_feedback: matrix(FEEDBACK, HIDDEN, 1.5),
  heard_hidden: matrix(HIDDEN, HIDDEN, 0.5),
  heard_location: matrix(1, HIDDEN, 0.3),
  heard_agreement: matrix(1, HIDDEN, 0.3),
  score_feedback: column(FEEDBACK_INPUTS, {
    rating_1: -2,
    rating_2: -1.3,
    rating_3: -0.45,
    rating_4: 0.45,
    rating_5: 1.4,
    unrated: 0.4,
    like: 0.3,
    fast_swipe: -0.3,
  }),
  score_heard: matrix(HIDDEN, 1, 0.05),
  score_noise_feedback: column(FEEDBACK_INPUTS, { unrated: 5 }),
  score_noise_heard: matrix(HIDDEN, 1, 0.05),
  score_noise_bias: filled(1, -0.5),
  words_value_heard: matrix(HIDDEN, 1, 0.02),
  words_value_bias: filled(1, 0.3),
  words_noise_heard: matrix(HIDDEN, 1, 0.05),
  words_noise_bias: filled(1, -3.5),
  turning_heard: matrix(HIDDEN, TASTES, 0.02),
  turning_bias: filled(TASTES, 0.1),
  drift: filled(TASTES, 0.02),

  // The transition
  mood_heard: matrix(HIDDEN, MOODS, 0.7),
  mood_feedback: matrix(FEEDBACK, MOODS, 0.7),
  mood_surprise: matrix(1, MOODS, 0.3),
  gate_heard: matrix(HIDDEN, MOODS, 0.1),
  gate_bias: matrix(1, MOODS, 0, (_, mood) => 0.5 - (2.5 * mood) / MOODS),

  // Only the pairwise loss uses these
  pair_scale: filled(1, 3),
  pair_direct: matrix(CHAPTER, 1),
} satisfies Layout;

export type Weights<T> = Record<keyof typeof LAYOUT, T>;

export function sizeOf(layout: Layout): number {
  return Object.values(layout).reduce((size, { rows, columns }) => size + rows * columns, 0);
}

/** Weights are kept as one run of numbers, in the order of their layout. */
export function unpack<Name extends string, T>(
  layout: Layout<Name>,
  packed: Float32Array,
  wrap: (values: Float32Array, matrix: Matrix, name: string) => T,
): Record<Name, T> {
  let end = 0;
  const entries = Object.entries<Matrix>(layout).map(([name, matrix]) => {
    const start = end;
    end += matrix.rows * matrix.columns;
    return [name, wrap(packed.slice(start, end), matrix, name)];
  });
  return Object.fromEntries(entries);
}
