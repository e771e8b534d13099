/** Adding zero turns -0 into 0, which is what JSON gives back. */
export function hundredths(value: number): number {
  return Math.round(value * 100) / 100 + 0;
}

export function tenThousandths(value: number): number {
  return Math.round(value * 10_000) / 10_000 + 0;
}

/** A result as it is published: null where there was nothing to measure. */
export function figure(value: number): number | null {
  return Number.isFinite(value) ? tenThousandths(value) : null;
}

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}

export function logistic(logit: number): number {
  return 1 / (1 + Math.exp(-logit));
}

export function total(values: Iterable<number>): number {
  let sum = 0;
  for (const value of values) sum += value;
  return sum;
}

export function average(values: number[]): number {
  return total(values) / values.length;
}

/** A floor, so that one confident mistake does not make the log loss infinite. */
const LEAST_CHANCE = 1e-6;

/** The log loss, in nats. */
export function surprise(chance: number): number {
  return -Math.log(Math.max(LEAST_CHANCE, chance));
}

export function sumOf<T>(items: Iterable<T>, amount: (item: T) => number): number {
  return total(Array.from(items, amount));
}

/** The position of the greatest. The first wins a tie. */
export function argMax(values: number[]): number {
  return values.indexOf(Math.max(...values));
}

export function dot(a: readonly number[], b: readonly number[]): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** The start of the band that a count is in, of 0, 1, 2 to 3, 4 to 7 and so on. */
export function bandOf(count: number): number {
  return count < 1 ? 0 : 2 ** (31 - Math.clz32(count));
}
