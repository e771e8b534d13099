/** A linear form over a belief's unknowns: `weights[i]` multiplies the unknown at `positions[i]`. */
export type Terms = { positions: readonly number[]; weights: readonly number[] };

/** A Gaussian belief about some unknowns, updated exactly by noisy linear measurements: a Kalman filter. */
export class KalmanFilter {
  readonly mean: Float64Array;
  readonly #covariance: Float64Array;
  readonly #gain: Float64Array;

  constructor(mean: number[], deviations: number[]) {
    this.mean = new Float64Array(mean);
    this.#covariance = new Float64Array(mean.length * mean.length);
    this.#gain = new Float64Array(mean.length);
    for (const [position, deviation] of deviations.entries()) this.loosen([position], deviation * deviation);
  }

  expect({ positions, weights }: Terms): number {
    let sum = 0;
    for (let i = 0; i < positions.length; i++) sum += this.mean[positions[i]] * weights[i];
    return sum;
  }

  varianceOf({ positions, weights }: Terms): number {
    let sum = 0;
    for (let i = 0; i < positions.length; i++) {
      const row = positions[i] * this.mean.length;
      for (let j = 0; j < positions.length; j++)
        sum += weights[i] * weights[j] * this.#covariance[row + positions[j]];
    }
    return sum;
  }

  deviation(position: number): number {
    return Math.sqrt(this.#covariance[position * (this.mean.length + 1)]);
  }

  /** Allows for these unknowns having changed, all by the same amount. */
  loosen(positions: readonly number[], variance: number): void {
    for (const a of positions)
      for (const b of positions) this.#covariance[a * this.mean.length + b] += variance;
  }

  /** Gives how far `value` is from what was expected, in deviations. From `outlier` on, it is not taken in. */
  measure(terms: Terms, value: number, noise: number, outlier = Number.POSITIVE_INFINITY): number {
    const { positions, weights } = terms;
    const [size, covariance, gain] = [this.mean.length, this.#covariance, this.#gain.fill(0)];
    for (let i = 0; i < positions.length; i++) {
      const row = positions[i] * size;
      for (let j = 0; j < size; j++) gain[j] += covariance[row + j] * weights[i];
    }
    let variance = noise * noise;
    for (let i = 0; i < positions.length; i++) variance += gain[positions[i]] * weights[i];
    const error = value - this.expect(terms);
    const surprise = error / Math.sqrt(variance);
    if (Math.abs(surprise) >= outlier) return surprise;
    for (let i = 0; i < size; i++) {
      const share = gain[i] / variance;
      this.mean[i] += share * error;
      for (let j = 0, at = i * size; j < size; j++, at++) covariance[at] -= share * gain[j];
    }
    return surprise;
  }
}
