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

export function average(values: number[]): number {
  return total(values) / values.length;
}

/** So that one certain mistake costs much, and not everything. */
const LEAST_CHANCE = 1e-6;

/** In nats. */
export function surprise(chance: number): number {
  return -Math.log(Math.max(LEAST_CHANCE, chance));
}

export function sumOf<T>(items: Iterable<T>, amount: (item: T) => number): number {
  return total(Array.from(items, amount));
}

export function dot(a: readonly number[], b: readonly number[]): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** From 0, with equal values sharing their mean rank. */
export function ranksOf(values: number[]): (value: number) => number {
  const sorted = Float64Array.from(values).sort();
  const ranks = new Map<number, number>();
  for (let first = 0, last = 0; last < sorted.length; last++) {
    if (sorted[last + 1] === sorted[last]) continue;
    ranks.set(sorted[last], (first + last) / 2);
    first = last + 1;
  }
  return (value) => ranks.get(value) ?? 0;
}

/** The chance that a true case scores above a false one, with ties as a half. NaN without both. */
export function areaUnderCurve(scores: number[], truths: boolean[]): number {
  const rankOf = ranksOf(scores);
  const ranks = scores.filter((_, at) => truths[at]).map(rankOf);
  return (total(ranks) / ranks.length - (ranks.length - 1) / 2) / (scores.length - ranks.length);
}

/** The share of pairs that two lists of scores order alike, less the share that they order otherwise. */
export function kendallTau(a: number[], b: number[]): number {
  let agreement = 0;
  for (let i = 0; i < a.length; i++) {
    for (let j = 0; j < i; j++) agreement += Math.sign(a[i] - a[j]) * Math.sign(b[i] - b[j]);
  }
  return agreement / ((a.length * (a.length - 1)) / 2);
}

/** The start of the band that a count is in, of 0, 1, 2 to 3, 4 to 7 and so on. */
export function bandOf(count: number): number {
  return count < 1 ? 0 : 2 ** (31 - Math.clz32(count));
}
