// The chances behind the draws of behave.ts, for one who knows the reader's mind. No prediction can do better.

import { errorFunction } from "simple-statistics";
import { logistic, sumOf } from "../../math/numbers.ts";
import { rereadChance, skimChance, stayChance } from "./behave.ts";
import type { ReaderModel } from "./model.ts";

/** What is known of the reader's mind after the chapter. */
export type Known = {
  turn: number;
  utility: number;
  /** With the noise that lasts for the novel. */
  ratingBias: number;
  speed: number;
  length: number;
  confusion: number;
  attention: number;
  /** What `pullOf` gives. */
  pull: number;
};

function starsAround({ cuts }: ReaderModel, score: number, noise: number): number[] {
  const atMost = [0, ...cuts.map((cut) => (1 + errorFunction((cut - score) / noise / Math.SQRT2)) / 2), 1];
  return atMost.slice(1).map((share, stars) => share - atMost[stars]);
}

/** The chances of one to five stars, if the turn is rated. `score` is the utility plus the reader's bias. */
export function ratingChances(model: ReaderModel, score: number): number[] {
  const { rating_noise_sd, misclick_rate } = model.parameters;
  return starsAround(model, score, rating_noise_sd).map((meant) => meant + misclick_rate * (1 / 5 - meant));
}

export function actionChances(model: ReaderModel, known: Known): Record<string, number> {
  const p = model.parameters;
  const noise = Math.sqrt(p.rating_noise_sd * p.rating_noise_sd + p.gesture_noise_sd * p.gesture_noise_sd);
  const [, , , four, five] = starsAround(model, known.utility + known.ratingBias, noise);
  const likes = (above: number): number => Math.min(1, p.like_rate * (above + p.stray_like_share));
  const skims = skimChance(model, known);
  return {
    rated: p.rating_rate,
    like: (1 - four - five) * likes(0) + four * likes(1) + five * likes(2),
    favorite: five * p.favorite_share * (likes(2) + (1 - likes(2)) * p.unliked_favorite) + p.bookmark_rate,
    continue_next: stayChance(model, known.turn, known.pull),
    fast_swipe: skims,
    reread: skims * rereadChance(model, known, 1) + (1 - skims) * rereadChance(model, known, 0),
  };
}

type Moments = { mean: number; variance: number };

const exactly = (mean: number): Moments => ({ mean, variance: 0 });

function either(chance: number, a: Moments, b: Moments): Moments {
  const gap = a.mean - b.mean;
  const variance = chance * a.variance + (1 - chance) * b.variance + chance * (1 - chance) * gap * gap;
  return { mean: b.mean + chance * gap, variance };
}

function added(...terms: Moments[]): Moments {
  return { mean: sumOf(terms, ({ mean }) => mean), variance: sumOf(terms, ({ variance }) => variance) };
}

const UNIFORM = Array.from({ length: 8 }, (_, at) => (at + 0.5) / 8);

/** The mean and variance of the logarithm of a factor that is made from a uniform draw. */
function logOf(factor: (draw: number) => number): Moments {
  const logs = UNIFORM.map((draw) => Math.log(factor(draw)));
  const mean = sumOf(logs, (log) => log / logs.length);
  return { mean, variance: sumOf(logs, (log) => ((log - mean) * (log - mean)) / logs.length) };
}

/** The normal that is closest to the logarithm of dwell. It leaves out the seconds of opening, and that leavers stop short. */
export function dwellChances(model: ReaderModel, known: Known): { mean: number; sd: number } {
  const p = model.parameters;
  const { utility, confusion, length, speed } = known;
  const [unfinished, finished] = [p.abandoned_depth, p.finished_depth].map((least) =>
    logOf((draw) => least + (1 - least) * Math.sqrt(draw)),
  );
  const given = (skims: number): Moments => {
    const stops = logistic(
      p.unfinished_logit + p.unfinished_per_utility * utility + p.unfinished_per_skim * skims,
    );
    const reread = either(rereadChance(model, known, skims), exactly(Math.log(p.reread_time)), exactly(0));
    return added(exactly(skims * Math.log(p.skim_time)), either(stops, unfinished, finished), reread);
  };
  const usual =
    Math.log((60 * (1 + length)) / speed) + p.dwell_per_utility * utility + p.dwell_per_confusion * confusion;
  const { mean, variance } = added(
    { mean: usual, variance: p.dwell_log_sd * p.dwell_log_sd },
    either(skimChance(model, known), given(1), given(0)),
    either(
      p.idle_rate,
      logOf((draw) => 1 + (p.idle_time - 1) * draw),
      exactly(0),
    ),
  );
  return { mean, sd: Math.sqrt(variance) };
}
