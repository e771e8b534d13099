import { dot } from "./numbers.ts";

/** A small penalty, so that collinear inputs still have a solution. */
const RIDGE = 0.1;

/** Ridge regression from inputs to several targets, a row at a time. */
export class Ridge {
  /** The normal equations, a row for each input and the intercept: products with the inputs, then the targets. */
  readonly #sums: number[][] = [];
  #weights: number[][] | undefined;

  add(inputs: number[], targets: number[]): void {
    const row = inputs.concat(1, targets);
    for (let i = 0; i <= inputs.length; i++) {
      this.#sums[i] ??= row.map((_, j) => (i === j ? RIDGE : 0));
      const [sums, factor] = [this.#sums[i], row[i]];
      for (let j = i; j < row.length; j++) sums[j] += factor * row[j];
    }
  }

  /** For each target, the inputs' weights and then the intercept. Empty if nothing was added. */
  get weights(): number[][] {
    this.#weights ??= solve(this.#sums);
    return this.#weights;
  }

  read(inputs: number[]): number[] {
    return this.weights.map((weights) => dot(inputs, weights) + weights[inputs.length]);
  }
}

/** Gaussian elimination on the upper triangle of a positive definite system, which it overwrites. */
export function solve(rows: number[][]): number[][] {
  const size = rows.length;
  for (let i = 0; i < size; i++) {
    for (let k = i + 1; k < size; k++) {
      const factor = rows[i][k] / rows[i][i];
      for (let j = k; j < rows[i].length; j++) rows[k][j] -= factor * rows[i][j];
    }
  }
  return (rows[0]?.slice(size) ?? []).map((_, target) => {
    const weights = rows.map(() => 0);
    for (let i = size - 1; i >= 0; i--)
      weights[i] = (rows[i][size + target] - dot(weights, rows[i])) / rows[i][i];
    return weights;
  });
}
