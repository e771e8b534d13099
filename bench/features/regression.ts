import { mean, standardDeviation } from "simple-statistics";
import { dot } from "../../core/math/numbers.ts";
import { solve } from "../../core/math/ridge.ts";

export type LinearModel = { intercept: number; weights: number[] };

/** The penalty on standardised weights, as a share of the rows. Chosen once, not searched for. */
const RIDGE = 0.05;

export function fitRidge(rows: number[][], labels: number[]): LinearModel {
  const columns = rows[0].map((_, index) => rows.map((row) => row[index]));
  const centres = columns.map((column) => mean(column));
  const spreads = columns.map((column) => standardDeviation(column) || 1);
  const standard = columns.map((column, index) => column.map((x) => (x - centres[index]) / spreads[index]));
  const system = standard.map((a, i) => [
    ...standard.map((b, j) => dot(a, b) + (i === j ? RIDGE * rows.length : 0)),
    dot(a, labels),
  ]);
  const weights = solve(system)[0].map((weight, index) => weight / spreads[index]);
  return { intercept: mean(labels) - dot(weights, centres), weights };
}

export function predict({ intercept, weights }: LinearModel, row: number[]): number {
  return intercept + dot(weights, row);
}
