// Inference, for one reader at a time.
import type { Language } from "../../../schemas/common.ts";
import type { LoggedEvent } from "../../../schemas/model.ts";
import { type Chapter, Shown } from "./chapter-inputs.ts";
import { feedbackInputs } from "./feedback-inputs.ts";
import { LAYOUT, unpack } from "./layout.ts";
import { advance, begin, emit, type State, view } from "./net.ts";
import { type Forecast, type Heads, starChances } from "./outputs.ts";
import { PLAIN, rowFrom } from "./plain.ts";

/** ESUS or a baseline. A state is never changed, so it can be asked about any chapter. */
export type Predictor<S = unknown> = {
  first: S;
  forecast(state: S, chapter: number[]): Forecast;
  /** The forecast's `rating`, where that alone is faster. */
  stars?(state: S, chapter: number[]): number[];
  next(state: S, chapter: number[], feedback: number[]): S;
  /** For linear probes: what it holds of the reader's tastes, with its covariance if it has one. */
  tastes(state: S): { mean: number[]; covariance?: number[] };
  /** For linear probes: what it holds of how a turn changed the reader. */
  change(before: S, chapter: number[], after: S): number[];
};

export function forecastOf({ rating, logits, dwellMean, dwellSd }: Heads<number[]>): Forecast {
  return { rating, chances: PLAIN.sigmoid(logits), dwell: { mean: dwellMean[0], sd: dwellSd[0] } };
}

export function esus(packed: Float32Array): Predictor<State<number[]>> {
  const w = unpack(LAYOUT, packed, rowFrom);
  return {
    first: begin(PLAIN, w),
    forecast: (state, chapter) => forecastOf(emit(PLAIN, w, state, view(PLAIN, w, state, chapter))),
    stars(state, chapter) {
      const { location, scale } = view(PLAIN, w, state, chapter);
      return starChances(PLAIN, w, location, scale);
    },
    next: (state, chapter, feedback) => advance(PLAIN, w, state, view(PLAIN, w, state, chapter), feedback),
    tastes: (state) => state,
    change: (before, _, after) => [...before.mood, ...after.mood],
  };
}

/** Follows one reading. It is told a turn's feedback only after that turn has been forecast. */
export class Follower {
  readonly #shown: Shown;
  #state: unknown;

  constructor(
    readonly predictor: Predictor,
    language: Language,
  ) {
    this.#shown = new Shown(language);
    this.#state = predictor.first;
  }

  forecast(chapter: Chapter): Forecast {
    return this.predictor.forecast(this.#state, this.#shown.inputsFor(chapter));
  }

  stars(chapter: Chapter): number[] {
    return (
      this.predictor.stars?.(this.#state, this.#shown.inputsFor(chapter)) ?? this.forecast(chapter).rating
    );
  }

  embedding(): number[] {
    return this.predictor.tastes(this.#state).mean;
  }

  observe(event: LoggedEvent): void {
    this.#state = this.predictor.next(this.#state, this.#shown.inputsFor(event), feedbackInputs(event));
    this.#shown.add(event);
  }
}
