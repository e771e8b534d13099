// Fits the strength of taste, the spread of generosity and the noise to whole-book ratings. docs/quality.md says what those can and cannot tell.
import { sampleCorrelation } from "simple-statistics";
import type { Estimate } from "../../../schemas/leaderboard.ts";
import type { Rating } from "../../../schemas/reality.ts";
import { Bootstrap } from "../../math/bootstrap.ts";
import { parameterValues } from "../../readers/rules/parameters.ts";
import type { World } from "../../readers/rules/simulation.ts";
import { tasteVarianceOf, varianceOf } from "./differences.ts";
import { type Panel, panelOf, usableRatings } from "./panel.ts";
import { type Twins, twinsOf } from "./twins.ts";

export const FITTED_ON_PEOPLE = [
  "taste_weight",
  "rating_bias_sd",
  "novel_noise_sd",
  "rating_noise_sd",
] as const;
type Name = (typeof FITTED_ON_PEOPLE)[number];

export type TasteFit = { people: number; estimates: Partial<Record<Name, Estimate>> };

/** With fewer, a fit would be mostly luck. People count if they rated three novels or more. */
const LEAST_FITTED_ON = 100;
const LEAST_AUTHORS = 10;
/** Several twins for each person, so that their luck adds little to the people's. */
const TWIN_READINGS = 20_000;
const MOST_TWINS = 4;

/**
 * On the people who are marked `fit`. Undefined unless there are enough of them and they show a taste for features
 * beyond doubt. `world` has the assumed values.
 */
export function fitTaste(ratings: Iterable<Rating>, world: World): TasteFit | undefined {
  const fitting = usableRatings(ratings, world.novels).filter(({ fit }) => fit);
  const panel = panelOf(fitting, world.novels);
  const taste = tasteVarianceOf(panel);
  const authors = new Set(panel.books.map(({ author }) => author));
  if (taste.basedOn < LEAST_FITTED_ON || authors.size < LEAST_AUTHORS) return undefined;

  const copies = Math.min(MOST_TWINS, Math.ceil(TWIN_READINGS / fitting.length));
  const crowd = { ...panel, people: Array.from({ length: copies }, () => panel.people).flat() };
  const twins = twinsOf(crowd, world, "fitting twin");
  const once = crowd.people.map(() => 1);
  const assumed = {
    taste: tasteVarianceOf(twins.utilities).at(once),
    ...varianceOf(twins.utilities, once),
  };
  const kept = keptByRounding(twins);
  const p = parameterValues(world.calibration.parameters);

  /** Variances in the model's unit, which is the spread of one person's ratings before they are rounded to stars. */
  function solve(weights: number[]): { scale: number; bias: number; noise: number } {
    const { whole, person, book } = varianceOf(panel, weights);
    const unit = kept * whole - person;
    if (!(unit > 0 && assumed.taste > 0)) return { scale: 0, bias: 0, noise: 0 };
    const scale = Math.max(0, taste.at(weights)) / unit / assumed.taste;
    // Tastes alone make some readers rate all novels higher, so the bias is what they leave unexplained.
    const bias = Math.max(0, person / unit - scale * assumed.person);
    return { scale, bias, noise: Math.max(0, (unit - book) / unit - scale * assumed.rest) };
  }
  const bootstrap = new Bootstrap(panel.people.length);
  const estimate = (pick: (solved: ReturnType<typeof solve>) => number): Estimate =>
    bootstrap.estimate({ basedOn: taste.basedOn, at: (weights) => pick(solve(weights)) });

  const taste_weight = estimate(({ scale }) => p.taste_weight * Math.sqrt(scale));
  if (!taste_weight.interval?.[0]) return undefined;
  const rating_bias_sd = estimate(({ bias }) => Math.sqrt(bias));
  // One rating of a book cannot tell a chapter's noise from the book's. It only caps the first, and the rest is the second.
  const chapterNoise = p.rating_noise_sd * p.rating_noise_sd;
  const novel_noise_sd = estimate(({ noise }) => Math.sqrt(Math.max(0, noise - chapterNoise)));
  const capped = novel_noise_sd.value === 0 && { rating_noise_sd: estimate(({ noise }) => Math.sqrt(noise)) };
  return {
    people: panel.people.length,
    estimates: { taste_weight, rating_bias_sd, novel_noise_sd, ...capped },
  };
}

/** The share of the variance of stars that follows the score behind them. The rest is rounding. */
function keptByRounding({ scores, stars }: Twins): number {
  const valuesOf = ({ people }: Panel): number[] => people.flat().map(({ value }) => value);
  const correlation = sampleCorrelation(valuesOf(scores), valuesOf(stars));
  return correlation * correlation;
}
