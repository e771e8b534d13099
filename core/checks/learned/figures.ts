// What the metrics share.
import type { Estimate } from "../../../schemas/leaderboard.ts";
import { areaUnderCurve, average, tenThousandths, total } from "../../math/numbers.ts";
import { Ratios } from "../../math/ratios.ts";
import type { Forecast } from "../../readers/learned/outputs.ts";
import type { Example } from "../../readers/learned/training/example.ts";

/** An example, and whose reading of what it is. */
export type Case = Example & { id: string; user: string; novel: string };

/** A reading with one predictor's forecast of each turn. */
export type Forecasted = { reading: Case; forecasts: Forecast[] };

/** The turns, from 1, that curves are drawn over. The last takes in all later ones. */
export const SPANS = [
  { from: 1, to: 1 },
  { from: 2, to: 3 },
  { from: 4, to: 5 },
  { from: 6, to: 10 },
  { from: 11, to: 15 },
  { from: 16, to: 20 },
  { from: 21, to: 200 },
];

export function figure(value: number): number | null {
  return Number.isFinite(value) ? tenThousandths(value) : null;
}

/** NaN if either does not vary. */
export function correlation(a: number[], b: number[]): number {
  const [meanA, meanB] = [average(a), average(b)];
  let [both, ofA, ofB] = [0, 0, 0];
  for (let i = 0; i < a.length; i++) {
    both += (a[i] - meanA) * (b[i] - meanB);
    ofA += (a[i] - meanA) * (a[i] - meanA);
    ofB += (b[i] - meanB) * (b[i] - meanB);
  }
  // What rounding leaves of a constant is no variation.
  return Math.min(ofA, ofB) > 1e-12 ? both / Math.sqrt(ofA * ofB) : Number.NaN;
}

/** Scores are rounded, which makes ranking them several times faster. */
export function auc(scores: number[], truths: boolean[]): number | null {
  return figure(
    areaUnderCurve(
      scores.map((score) => Math.round(score * 1e5)),
      truths,
    ),
  );
}

/** `Ratios` adds whole numbers. */
const UNITS = 10_000;

/** Means with 95% intervals, from a bootstrap of novels and then of their readers. */
export class Means {
  readonly #ratios = new Ratios();

  /** One reader's values. Those that are NaN are left out. */
  add(name: string, novel: string, values: number[]): void {
    const known = values.filter((value) => !Number.isNaN(value));
    if (known.length > 0)
      this.#ratios.add(name, novel, Math.round(UNITS * total(known)), UNITS * known.length);
  }

  of(name: string): Estimate {
    return this.#ratios.estimate(name);
  }
}
