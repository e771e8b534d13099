/** Adding zero turns -0 into 0, which is what JSON gives back. */
export function hundredths(value: number): number {
  return Math.round(value * 100) / 100 + 0;
}

export function tenThousandths(value: number): number {
  return Math.round(value * 10_000) / 10_000 + 0;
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

export function sumOf<T>(items: Iterable<T>, amount: (item: T) => number): number {
  return total(Array.from(items, amount));
}

export function dot(a: readonly number[], b: readonly number[]): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}
