// What the metrics share.
import { figure } from "../../math/numbers.ts";
import { areaUnderCurve } from "../../math/statistics.ts";
import type { Forecast } from "../../readers/learned/outputs.ts";
import type { Example } from "../../readers/learned/training/example.ts";

/** An example with its trajectory, reader and novel. */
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

/** Scores are rounded, which makes ranking them several times faster. */
export function auc(scores: number[], truths: boolean[]): number | null {
  return figure(
    areaUnderCurve(
      scores.map((score) => Math.round(score * 1e5)),
      truths,
    ),
  );
}
