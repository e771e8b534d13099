import type { Calibration } from "../../../schemas/calibration.ts";
import { AXES } from "../../../schemas/novels.ts";
import { AXIS_COUNT } from "../../feedback/levels.ts";
import { POLICY } from "./policy.ts";

export const SCENE_COUNT = 3;
/** The reader's usual score in ratings and in behaviour. Then come the tastes, a scene class at a time. */
export const RATING_OFFSET = 0;
export const BEHAVIOUR_OFFSET = 1;
const TASTES = 2;
const SIZE = TASTES + SCENE_COUNT * AXIS_COUNT;

const slot = (axis: number, scene: number): number => TASTES + scene * AXIS_COUNT + axis;

/**
 * A Kalman filter over one reader's taste for each axis in each scene class. A taste is a global part plus
 * a scoped one, which shows as covariance between the classes: evidence in one moves the others, but less.
 */
export class TasteFilter {
  readonly #mean = new Float64Array(SIZE);
  readonly #covariance = new Float64Array(SIZE * SIZE);
  /** The covariance of the state with what is about to be observed. */
  readonly #gain = new Float64Array(SIZE);

  constructor({ cold_start, ratings }: Calibration) {
    for (const offset of [RATING_OFFSET, BEHAVIOUR_OFFSET]) this.#widen(offset, POLICY.offset_sd);
    ratings.target.forEach((share, star) => {
      this.#mean[RATING_OFFSET] += share * ratings.scores[star];
    });
    AXES.forEach((name, axis) => {
      this.doubt(axis, cold_start.sd[name]);
      for (let scene = 0; scene < SCENE_COUNT; scene++) {
        this.#mean[slot(axis, scene)] = cold_start.mean[name];
        this.#widen(slot(axis, scene), POLICY.scoped_sd);
      }
    });
  }

  /** The taste's mean over its deviation: positive if the reader wants more. */
  z(axis: number, scene: number): number {
    const at = slot(axis, scene);
    return this.#mean[at] / Math.sqrt(this.#covariance[at * SIZE + at]);
  }

  /** Lets a turn pass. */
  drift(): void {
    this.#widen(RATING_OFFSET, POLICY.offset_drift_sd);
    this.#widen(BEHAVIOUR_OFFSET, POLICY.offset_drift_sd);
    for (let axis = 0; axis < AXIS_COUNT; axis++) this.doubt(axis, POLICY.taste_drift_sd);
  }

  /** Adds uncertainty to the global part of a taste. */
  doubt(axis: number, sd: number): void {
    for (let a = 0; a < SCENE_COUNT; a++) {
      for (let b = 0; b < SCENE_COUNT; b++) this.#covariance[slot(axis, a) * SIZE + slot(axis, b)] += sd * sd;
    }
  }

  /** Takes in a score for a chapter, unless it is an outlier. Returns its surprise, in deviations. */
  observeScore(offset: number, scene: number, levels: number[], score: number, sd: number): number {
    const gain = this.#gain;
    const covariance = this.#covariance;
    const first = slot(0, scene);
    for (let row = 0; row < SIZE; row++) {
      let sum = 0;
      for (let axis = 0; axis < AXIS_COUNT; axis++)
        sum += covariance[row * SIZE + first + axis] * levels[axis];
      gain[row] = covariance[row * SIZE + offset] + POLICY.score_per_taste * sum;
    }
    let predicted = this.#mean[offset];
    let variance = sd * sd + gain[offset];
    for (let axis = 0; axis < AXIS_COUNT; axis++) {
      predicted += POLICY.score_per_taste * levels[axis] * this.#mean[first + axis];
      variance += POLICY.score_per_taste * levels[axis] * gain[first + axis];
    }
    const surprise = (score - predicted) / Math.sqrt(variance);
    if (Math.abs(surprise) < POLICY.outlier_z) this.#correct(score - predicted, variance);
    return surprise;
  }

  /** Takes in a claim about the taste for an axis, averaged over the scene classes given. */
  observeClaim(axis: number, scenes: readonly number[], sign: number): void {
    this.#gain.fill(0);
    let predicted = 0;
    for (const scene of scenes) {
      const at = slot(axis, scene);
      predicted += this.#mean[at] / scenes.length;
      for (let row = 0; row < SIZE; row++)
        this.#gain[row] += this.#covariance[at * SIZE + row] / scenes.length;
    }
    let variance = POLICY.voiced_sd * POLICY.voiced_sd;
    for (const scene of scenes) variance += this.#gain[slot(axis, scene)] / scenes.length;
    this.#correct(sign * POLICY.voiced_taste - predicted, variance);
  }

  #correct(error: number, variance: number): void {
    const gain = this.#gain;
    const covariance = this.#covariance;
    for (let row = 0; row < SIZE; row++) {
      const weight = gain[row] / variance;
      this.#mean[row] += weight * error;
      for (let column = 0; column <= row; column++) {
        const value = covariance[row * SIZE + column] - weight * gain[column];
        covariance[row * SIZE + column] = value;
        covariance[column * SIZE + row] = value;
      }
    }
  }

  #widen(at: number, sd: number): void {
    this.#covariance[at * SIZE + at] += sd * sd;
  }
}
