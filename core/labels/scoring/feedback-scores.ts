// How well a turn's rating, continuing and dwell were predicted. Each has a baseline that knows nothing of the reader.

import type { TurnPrediction } from "../../../schemas/predictions.ts";
import { figure, sumOf, surprise, total } from "../../math/numbers.ts";
import { areaUnderCurve } from "../../math/statistics.ts";

/** What is scored of a turn, and what the baselines may go by. */
export type Outcome = {
  rating: number | null;
  stays: boolean | null;
  dwell: number;
  length: number;
  language: string;
  weight: number;
};

type Given = Omit<TurnPrediction, "trajectory_id" | "turn">;

/** Null where a figure needs chances that were not given, or there was nothing to measure. */
export type Figures = Record<string, number | null>;

export type Task<Guess> = {
  applies(outcome: Outcome): boolean;
  guessIn(given: Given): Guess | undefined;
  baseline(fitted: Outcome[]): (outcome: Outcome) => Guess;
  figures(outcomes: Outcome[], guesses: Guess[]): Figures;
};

const square = (value: number): number => value * value;

const weightOf = (outcomes: Outcome[]): number => sumOf(outcomes, ({ weight }) => weight);

/** Of one value for each outcome. */
function weightedMean(outcomes: Outcome[], values: number[]): number {
  return total(values.map((value, at) => value * outcomes[at].weight)) / weightOf(outcomes);
}

const RATING: Task<number | number[]> = {
  applies: ({ rating }) => rating !== null,
  guessIn: ({ rating }) => rating ?? undefined,
  baseline(fitted) {
    const shares = [1, 2, 3, 4, 5].map(
      (stars) => 1 + weightOf(fitted.filter(({ rating }) => rating === stars)),
    );
    return () => shares;
  },
  figures(outcomes, guesses) {
    const turns = guesses.map((guess, at) => {
      const stars = outcomes[at].rating ?? 0;
      if (typeof guess === "number") return { nll: Number.NaN, error: guess - stars };
      const expected = total(guess.map((share, star) => share * (star + 1))) / total(guess);
      return { nll: surprise(guess[stars - 1] / total(guess)), error: expected - stars };
    });
    return {
      nll: figure(
        weightedMean(
          outcomes,
          turns.map(({ nll }) => nll),
        ),
      ),
      rmse: figure(
        Math.sqrt(
          weightedMean(
            outcomes,
            turns.map(({ error }) => square(error)),
          ),
        ),
      ),
    };
  },
};

const CONTINUING: Task<number> = {
  applies: ({ stays }) => stays !== null,
  guessIn: ({ continue_next }) => continue_next ?? undefined,
  baseline(fitted) {
    const share = (1 + weightOf(fitted.filter(({ stays }) => stays))) / (2 + weightOf(fitted));
    return () => share;
  },
  figures: (outcomes, guesses) => ({
    nll: figure(
      weightedMean(
        outcomes,
        guesses.map((chance, at) => surprise(outcomes[at].stays ? chance : 1 - chance)),
      ),
    ),
    auc: figure(
      areaUnderCurve(
        guesses,
        outcomes.map(({ stays }) => stays === true),
        outcomes.map(({ weight }) => weight),
      ),
    ),
  }),
};

/** Of the natural logarithm of seconds. */
const DWELL: Task<{ mean: number; sd: number }> = {
  applies: ({ dwell }) => dwell > 0,
  guessIn: ({ log_dwell, dwell_time_sec }) =>
    log_dwell ?? (dwell_time_sec ? { mean: Math.log(dwell_time_sec), sd: Number.NaN } : undefined),
  baseline(fitted) {
    const pace = ({ dwell, length }: Outcome): number => Math.log(dwell / (1 + length));
    const fits = new Map<string, { centre: number; sd: number }>();
    return ({ language, length }) => {
      if (!fits.has(language)) {
        const alike = fitted.filter((outcome) => outcome.language === language);
        const taught = alike.length > 0 ? alike : fitted;
        const paces = taught.map(pace);
        const centre = weightedMean(taught, paces);
        fits.set(language, {
          centre,
          sd: Math.sqrt(
            weightedMean(
              taught,
              paces.map((one) => square(one - centre)),
            ),
          ),
        });
      }
      const { centre = 0, sd = 1 } = fits.get(language) ?? {};
      return { mean: centre + Math.log(1 + length), sd };
    };
  },
  figures(outcomes, guesses) {
    const errors = guesses.map(({ mean }, at) => Math.log(outcomes[at].dwell) - mean);
    const nlls = guesses.map(
      ({ sd }, at) => Math.log(sd * Math.sqrt(2 * Math.PI)) + square(errors[at] / sd) / 2,
    );
    return {
      nll: figure(weightedMean(outcomes, nlls)),
      rmse: figure(Math.sqrt(weightedMean(outcomes, errors.map(square)))),
    };
  },
};

export const TASKS = { rating: RATING, continue_next: CONTINUING, dwell: DWELL };
