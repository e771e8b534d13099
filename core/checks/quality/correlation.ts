import { ranksOf } from "../../math/numbers.ts";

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

  /** 0 if either side never varies. */
  get r(): number {
    return this.#xx > 0 && this.#yy > 0 ? this.#xy / Math.sqrt(this.#xx * this.#yy) : 0;
  }

  /** The sum of the squares of y about its mean. */
  get spread(): number {
    return this.#yy;
  }
}

/** Spearman's, with equal values sharing their mean rank. */
export function rankCorrelation(xs: number[], ys: number[]): number {
  const [xRanks, yRanks] = [ranksOf(xs), ranksOf(ys)];
  const correlation = new Correlation();
  for (let at = 0; at < xs.length; at++) correlation.add(xRanks(xs[at]), yRanks(ys[at]));
  return correlation.r;
}
