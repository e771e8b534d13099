import type { Calibration } from "../../../schemas/calibration.ts";
import { AXES } from "../../../schemas/novels.ts";
import { AXIS_COUNT } from "../../feedback/levels.ts";
import { KalmanFilter } from "../../math/kalman.ts";
import { dot } from "../../math/numbers.ts";
import { POLICY } from "./policy.ts";

export const SCENE_COUNT = 3;
/** The reader's usual score in ratings and in behaviour. Then come the tastes, a scene class at a time. */
export const RATING_OFFSET = 0;
export const BEHAVIOUR_OFFSET = 1;
const TASTES = 2;

const slot = (axis: number, scene: number): number => TASTES + scene * AXIS_COUNT + axis;
const SCENES = Array.from({ length: SCENE_COUNT }, (_, scene) => scene);
const BY_AXIS = AXES.map((_, axis) => SCENES.map((scene) => slot(axis, scene)));
const OFFSETS = [[RATING_OFFSET], [BEHAVIOUR_OFFSET]];
/** By offset and scene class: the unknowns that a score depends on. */
const SCORED = OFFSETS.map((offset) =>
  SCENES.map((scene) => [...offset, ...BY_AXIS.map((slots) => slots[scene])]),
);

/**
 * A Kalman filter over one reader's taste for each axis in each scene class. A taste is a global part plus
 * a scoped one, which shows as covariance between the classes: evidence in one moves the others, but less.
 */
export class TasteFilter {
  readonly #filter: KalmanFilter;

  constructor({ cold_start, ratings }: Calibration) {
    const tastes = Array.from(
      { length: SCENE_COUNT * AXIS_COUNT },
      (_, at) => cold_start.mean[AXES[at % AXIS_COUNT]],
    );
    this.#filter = new KalmanFilter(
      [dot(ratings.target, ratings.scores), 0, ...tastes],
      [POLICY.offset_sd, POLICY.offset_sd, ...tastes.map(() => POLICY.scoped_sd)],
    );
    for (const [axis, name] of AXES.entries()) this.doubt(axis, cold_start.sd[name]);
  }

  /** The taste's mean over its deviation: positive if the reader wants more. */
  z(axis: number, scene: number): number {
    return this.#filter.mean[slot(axis, scene)] / this.#filter.deviation(slot(axis, scene));
  }

  /** Lets a turn pass. */
  drift(): void {
    for (const offset of OFFSETS)
      this.#filter.loosen(offset, POLICY.offset_drift_sd * POLICY.offset_drift_sd);
    for (let axis = 0; axis < AXIS_COUNT; axis++) this.doubt(axis, POLICY.taste_drift_sd);
  }

  /** Adds uncertainty to the global part of a taste. */
  doubt(axis: number, sd: number): void {
    this.#filter.loosen(BY_AXIS[axis], sd * sd);
  }

  /** Takes in a score for a chapter, unless it is an outlier. Returns its surprise, in deviations. */
  observeScore(offset: number, scene: number, levels: number[], score: number, sd: number): number {
    const weights = [1];
    for (const level of levels) weights.push(POLICY.score_per_taste * level);
    return this.#filter.measure({ positions: SCORED[offset][scene], weights }, score, sd, POLICY.outlier_z);
  }

  /** Takes in a claim about the taste for an axis, averaged over the scene classes given. */
  observeClaim(axis: number, scenes: readonly number[], sign: number): void {
    const terms = {
      positions: scenes.map((scene) => slot(axis, scene)),
      weights: scenes.map(() => 1 / scenes.length),
    };
    this.#filter.measure(terms, sign * POLICY.voiced_taste, POLICY.voiced_sd);
  }
}
