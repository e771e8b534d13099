// The network is written once, in these operations. plain.ts runs it, graph.ts records it for ONNX, and training
// differentiates it.

/**
 * A `T` is a matrix with a row for each reader. The four arithmetic operations stretch a single row or column to
 * fit. A reader's square matrix lies flat in their row.
 */
export type Ops<T> = {
  /** One row, unless `columns` is less than the number of values. */
  constant(values: number[], columns?: number): T;
  add(a: T, b: T | number): T;
  sub(a: T, b: T | number): T;
  mul(a: T, b: T | number): T;
  div(a: T, b: T | number): T;
  /** Each row times one matrix. */
  matmul(rows: T, matrix: T): T;
  /** Each row times that reader's own square matrix. */
  apply(rows: T, squares: T): T;
  outer(a: T, b: T): T;
  /** Along each row. */
  sum(a: T): T;
  sqrt(a: T): T;
  relu(a: T): T;
  sigmoid(a: T): T;
};

export function addAll<T>(o: Ops<T>, ...terms: T[]): T {
  return terms.reduce((sum, term) => o.add(sum, term));
}

export function inner<T>(o: Ops<T>, a: T, b: T): T {
  return o.sum(o.mul(a, b));
}

// These two stand in for softplus and tanh, because WebAssembly has a vector square root and no vector exponential.

/** Above 0: near `a` where that is large, and 1 at 0. */
export function positive<T>(o: Ops<T>, a: T): T {
  return o.mul(o.add(a, o.sqrt(o.add(o.mul(a, a), 4))), 0.5);
}

/** Between -1 and 1. */
export function squash<T>(o: Ops<T>, a: T): T {
  return o.div(a, o.sqrt(o.add(o.mul(a, a), 1)));
}
