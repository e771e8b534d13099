/** Pearson's correlation, from pairs that are seen once and not kept. */
export class Correlation {
  count = 0;
  #meanX = 0;
  #meanY = 0;
  #xx = 0;
  #xy = 0;
  #yy = 0;

  add(x: number, y: number): void {
    this.count++;
    const [dx, dy] = [x - this.#meanX, y - this.#meanY];
    this.#meanX += dx / this.count;
    this.#meanY += dy / this.count;
    this.#xx += dx * (x - this.#meanX);
    this.#xy += dx * (y - this.#meanY);
    this.#yy += dy * (y - this.#meanY);
  }

  /** The threshold keeps rounding error in a constant from counting as variation. */
  get varies(): boolean {
    return Math.min(this.#xx, this.#yy) > 1e-12;
  }

  /** 0 if either side never varies. */
  get r(): number {
    return this.varies ? this.#xy / Math.sqrt(this.#xx * this.#yy) : 0;
  }

  /** The sum of the squares of y about its mean. */
  get spread(): number {
    return this.#yy;
  }
}

/** Pearson's. NaN if either does not vary. */
export function correlation(xs: number[], ys: number[]): number {
  const pairs = new Correlation();
  for (let at = 0; at < xs.length; at++) pairs.add(xs[at], ys[at]);
  return pairs.varies ? pairs.r : Number.NaN;
}

/** Spearman's, with equal values sharing their mean rank. */
export function rankCorrelation(xs: number[], ys: number[]): number {
  return correlation(xs.map(ranksOf(xs)), ys.map(ranksOf(ys))) || 0;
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
export function areaUnderCurve(scores: number[], truths: boolean[], weights?: number[]): number {
  const byScore = new Map<number, [no: number, yes: number]>();
  for (const [at, score] of scores.entries()) {
    const tied = byScore.get(score) ?? [0, 0];
    tied[Number(truths[at])] += weights?.[at] ?? 1;
    byScore.set(score, tied);
  }
  let [area, noes, yeses] = [0, 0, 0];
  for (const [, [no, yes]] of [...byScore].sort(([a], [b]) => a - b)) {
    area += yes * (noes + no / 2);
    noes += no;
    yeses += yes;
  }
  return area / (noes * yeses);
}

/** The share of pairs that two lists of scores order alike, less the share that they order otherwise. */
export function kendallTau(a: number[], b: number[]): number {
  let agreement = 0;
  for (let i = 0; i < a.length; i++) {
    for (let j = 0; j < i; j++) agreement += Math.sign(a[i] - a[j]) * Math.sign(b[i] - b[j]);
  }
  return agreement / ((a.length * (a.length - 1)) / 2);
}
