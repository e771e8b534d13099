// Do our features carry taste? A personal model predicts a person's unseen ratings, or fails to.
import { AXES } from "../../../schemas/novels.ts";
import { ratioOf, type Statistic } from "../../math/bootstrap.ts";
import { Channel, Draws, streamOf } from "../../math/draws.ts";
import { KalmanFilter } from "../../math/kalman.ts";
import { dot, sumOf } from "../../math/numbers.ts";
import { type BookRating, type Panel, residualsOf } from "./panel.ts";
import type { Trial } from "./trials.ts";

/**
 * The model is a ridge regression that expects a person's bias, and all their tastes together, to have these variances
 * beside noise of 1. They are assumed, and the same for people, twins and shuffles, so nothing is chosen on the result.
 */
const BIAS_VARIANCE = 0.25;
const TASTE_VARIANCE = 0.1;

const BIAS = AXES.length;
const POSITIONS = [...AXES.keys(), BIAS];

/** Of the squared error that is left after the book's mean and the person's bias, the share that their tastes remove. */
export function tasteGainOf(panel: Panel, trialsOf: (rated: BookRating[]) => Trial[]): Statistic {
  const terms = panel.books.map(({ levels }) => ({ positions: POSITIONS, weights: [...levels, 1] }));
  const reach = sumOf(panel.books, ({ levels }) => dot(levels, levels)) / panel.books.length;
  const tasteSd = reach > 0 ? Math.sqrt(TASTE_VARIANCE / reach) : 0;
  const deviations = [...AXES.map(() => tasteSd), Math.sqrt(BIAS_VARIANCE)];
  const zeros = POSITIONS.map(() => 0);

  const parts = residualsOf(panel).people.map((rated): [number, number] => {
    let [plain, personal, predictions] = [0, 0, 0];
    for (const { known, unseen } of trialsOf(rated)) {
      const bias = sumOf(known, ({ value }) => value) / (known.length + 1 / BIAS_VARIANCE);
      const belief = new KalmanFilter(zeros, deviations);
      for (const { book, value } of known) belief.measure(terms[book], value, 1);
      for (const { book, value } of unseen) {
        const miss = value - belief.expect(terms[book]);
        plain += (value - bias) * (value - bias);
        personal += miss * miss;
        predictions++;
      }
    }
    // A person counts by their ratings, however many trials those give.
    const weight = predictions > 0 ? rated.length / predictions : 0;
    return [weight * (plain - personal), weight * plain];
  });
  return ratioOf(parts);
}

/** The same ratings, with each novel given the features of another. */
export function shuffled({ books, people }: Panel, shuffle: number): Panel {
  const draws = new Draws(streamOf(0, "features"), shuffle);
  const donors = books.map(({ levels }, at) => ({ levels, key: draws.uniform(at, Channel.audit) }));
  donors.sort((a, b) => a.key - b.key);
  return { books: books.map((book, at) => ({ ...book, levels: donors[at].levels })), people };
}
