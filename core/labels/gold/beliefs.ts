import type { Calibration } from "../../../schemas/calibration.ts";
import type { HumanEvent } from "../../../schemas/human-rows.ts";
import { AXES, SceneClass } from "../../../schemas/novels.ts";
import { interpretAnySplit, type Words } from "../../feedback/interpret.ts";
import { AXIS_COUNT, levelsOf } from "../../feedback/levels.ts";
import { BEHAVIOUR_OFFSET, RATING_OFFSET, SCENE_COUNT, TasteFilter } from "./filter.ts";
import { POLICY } from "./policy.ts";

export const ALL_SCENES = [0, 1, 2];

/** One turn's feedback, weighed against all that came before. */
export type WeighedTurn = {
  event: HumanEvent;
  levels: number[];
  scene: number;
  words: Words;
  /** The score against its prediction, in deviations. */
  surprise: number;
  /** The rating is too far out to be believed. */
  outlier: boolean;
  /** The words praise, and the rest says otherwise. */
  contradicted: boolean;
  /** The words go against what was believed of that taste. */
  opposed: boolean;
  longDwell: boolean;
  /** By axis: how far the turn moved the belief in its scene class. */
  shifts: number[];
};

/** All that is believed of one reader, from observed turns alone. */
export class Beliefs {
  readonly weighed: WeighedTurn[] = [];
  readonly #filter: TasteFilter;
  readonly #scores: number[];
  readonly #z = new Array<number>(SCENE_COUNT * AXIS_COUNT).fill(0);
  #dwellPerUnit = 0;
  #dwellTurns = 0;

  constructor(calibration: Calibration) {
    this.#filter = new TasteFilter(calibration);
    this.#scores = calibration.ratings.scores;
    this.#refresh();
  }

  /** Belief in a taste, in deviations: positive if the reader wants more. */
  z(axis: number, scene: number): number {
    return this.#z[axis * SCENE_COUNT + scene];
  }

  meanZ(axis: number): number {
    return (this.z(axis, 0) + this.z(axis, 1) + this.z(axis, 2)) / SCENE_COUNT;
  }

  /** The mean level of the chapters read so far. */
  usualLevel(axis: number): number {
    let sum = 0;
    for (const { levels } of this.weighed) sum += levels[axis];
    return sum / this.weighed.length;
  }

  /** The turns that moved a belief clearly the way of `sign`. */
  evidence(axis: number, sign: number): number[] {
    const turns: number[] = [];
    for (const turn of this.weighed) {
      if (sign * turn.shifts[axis] >= POLICY.evidence_z || voices(turn, axis, sign)) {
        turns.push(turn.event.turn);
      }
    }
    return turns;
  }

  takeIn(event: HumanEvent): WeighedTurn {
    const { explicit, implicit } = event.observed_feedback;
    const levels = levelsOf(event.content_features);
    const scene = SceneClass.options.indexOf(event.scene_class);
    const words = interpretAnySplit(explicit);
    this.#filter.drift();

    const surprise = this.#observeScore(event, scene, levels);
    const { rating } = explicit;
    const cold =
      rating === null ? implicit.fast_swipe === true : rating <= 3 && surprise <= -POLICY.contradiction_z;
    const { stance } = words;
    // Only a comment can be sarcastic: a tag is picked from a menu.
    const praises = stance?.liked === true && explicit.tags.length === 0;
    const contradicted = praises && (cold || words.soundsSarcastic === true);
    const opposed = !!stance && !contradicted && this.#observeClaim(stance.axis, [scene], stance.sign);
    for (const { axis, direction } of explicit.stated_preferences) {
      this.#observeClaim(AXES.indexOf(axis), ALL_SCENES, direction === "more" ? 1 : -1);
    }

    const shifts: number[] = [];
    for (let axis = 0; axis < AXIS_COUNT; axis++) shifts.push(this.z(axis, scene));
    this.#refresh();
    for (let axis = 0; axis < AXIS_COUNT; axis++) shifts[axis] = this.z(axis, scene) - shifts[axis];
    const outlier = rating !== null && Math.abs(surprise) >= POLICY.outlier_z;
    const longDwell = this.#noteDwell(event);
    const turn = {
      event,
      levels,
      scene,
      words,
      surprise,
      outlier,
      contradicted,
      opposed,
      longDwell,
      shifts,
    };
    this.weighed.push(turn);
    return turn;
  }

  /** Behaviour adds little to a rating, so it is read only where there is none. */
  #observeScore({ observed_feedback }: HumanEvent, scene: number, levels: number[]): number {
    const { rating, like, favorite } = observed_feedback.explicit;
    if (rating !== null) {
      return this.#filter.observeScore(
        RATING_OFFSET,
        scene,
        levels,
        this.#scores[rating - 1],
        POLICY.rating_sd,
      );
    }
    const skimmed = observed_feedback.implicit.fast_swipe;
    if (like === null && favorite === null && skimmed === null) return 0;
    const score = POLICY.like_score * (Number(like) + Number(favorite)) + POLICY.skim_score * Number(skimmed);
    return this.#filter.observeScore(BEHAVIOUR_OFFSET, scene, levels, score, POLICY.behaviour_sd);
  }

  /** Returns whether the claim opposed the belief. Drift alone is too slow to follow a change of heart. */
  #observeClaim(axis: number, scenes: readonly number[], sign: number): boolean {
    const belief = scenes.length === 1 ? this.z(axis, scenes[0]) : this.meanZ(axis);
    const opposed = -sign * belief >= POLICY.surprise_z;
    if (opposed) this.#filter.doubt(axis, POLICY.surprise_sd);
    this.#filter.observeClaim(axis, scenes, sign);
    return opposed;
  }

  /** Returns whether this dwell is long for the reader, going by their earlier chapters read in full. */
  #noteDwell({ length, observed_feedback: { implicit } }: HumanEvent): boolean {
    if (implicit.fast_swipe || length === 0 || implicit.dwell_time_sec === null) return false;
    const perUnit = implicit.dwell_time_sec / length;
    const long =
      this.#dwellTurns > 0 && perUnit >= (POLICY.long_dwell * this.#dwellPerUnit) / this.#dwellTurns;
    this.#dwellPerUnit += perUnit;
    this.#dwellTurns++;
    return long;
  }

  #refresh(): void {
    for (let axis = 0; axis < AXIS_COUNT; axis++) {
      for (let scene = 0; scene < SCENE_COUNT; scene++) {
        this.#z[axis * SCENE_COUNT + scene] = this.#filter.z(axis, scene);
      }
    }
  }
}

function voices({ words: { stance }, contradicted }: WeighedTurn, axis: number, sign: number): boolean {
  return stance?.axis === axis && stance.sign === sign && !contradicted;
}
