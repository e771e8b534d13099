import type { Population, Rule } from "../../schemas/agent-protocol.ts";
import type { ObservedEvent } from "../../schemas/feedback.ts";
import { AXES, SceneClass } from "../../schemas/novels.ts";
import { AXIS_COUNT } from "../feedback/levels.ts";
import { KalmanFilter, type Terms } from "../math/kalman.ts";
import { dot } from "../math/numbers.ts";
import { weightsOf } from "./agent.ts";
import { correctionAt, correctionSpreads } from "./critic.ts";
import { type Evidence, VOICED_NOISE, VOICED_WEIGHT, type Voiced } from "./evidence.ts";

/** The unknowns are a weight for each axis, the reader's mean rating, and then the critic's. */
const MEAN_RATING = AXIS_COUNT;
/** About what people show: their generosity, and how they take to one novel. */
const MEAN_RATING_SPREAD = 1;
const FIRST_CORRECTION = MEAN_RATING + 1;
const GENERAL = [...AXES.keys(), MEAN_RATING];
const IN_SCENE = Object.fromEntries(
  SceneClass.options.map((scene) => [
    scene,
    [...GENERAL, ...AXES.map((_, axis) => FIRST_CORRECTION + correctionAt(scene, axis))],
  ]),
);

/** A weight becomes a rule at this many deviations from zero, given enough turns, and stays one down to RULE_UNTIL. */
const RULE_FROM = 1.65;
const RULE_UNTIL = 0.5;
const TURNS_FOR_A_RULE = 2;
/** A rating says something about an axis on which the chapter is at least this marked. */
const TELLING_LEVEL = 1;

/** With decay, each turn adds this share of a weight's square to its variance: strong tastes are the ones that flip. */
const DRIFT = 0.03;
/** Words against a rule add this share at once. */
const DOUBT = 0.5;
/** A turn weighs against a doubted rule if it moves the weight by this many deviations. */
const TELLING_SHIFT = 0.25;

/** What an agent believes of one reader's tastes, how sure it is, and on which turns that rests. */
export class Memory {
  readonly #belief: KalmanFilter;
  readonly #evidence: number[][] = AXES.map(() => []);
  /** By axis: 1 or -1 where a rule holds, else 0. */
  readonly #rules: number[] = AXES.map(() => 0);
  /** By axis: a rule that is in doubt but not yet rolled back, and the turns that have weighed against it. */
  readonly #doubted: ({ sign: number; against: number } | undefined)[] = [];
  /** The axis of a rule that the last turn's words went against. */
  contested: number | undefined;

  constructor(
    population: Population,
    readonly decays = false,
    readonly scoped = false,
  ) {
    const spread = AXES.map((axis) => population.spread[axis]);
    const corrections = scoped ? correctionSpreads(spread) : [];
    this.#belief = new KalmanFilter(
      [...weightsOf(population), population.rating_scores[3], ...corrections.map(() => 0)],
      [...spread, MEAN_RATING_SPREAD, ...corrections],
    );
  }

  /** By axis: the worth of one deviation of a feature, in a scene of this class. */
  weights(scene: SceneClass): number[] {
    const { mean } = this.#belief;
    const corrections = FIRST_CORRECTION + correctionAt(scene, 0);
    return AXES.map((_, axis) => mean[axis] + (this.scoped ? mean[corrections + axis] : 0));
  }

  value(scene: SceneClass, levels: number[]): number {
    return dot(levels, this.weights(scene));
  }

  /** `explained` is the part of the chapter's utility that the agent puts down to something other than taste. */
  observe({ event, levels, liking, voiced }: Evidence, explained = 0): void {
    const belief = this.#belief;
    const before = belief.mean.slice(0, AXIS_COUNT);
    this.contested = undefined;
    if (this.decays) {
      for (let axis = 0; axis < AXIS_COUNT; axis++)
        belief.loosen([axis], DRIFT * belief.mean[axis] * belief.mean[axis]);
    }
    for (const words of voiced) this.#hear(words, event);
    if (liking)
      belief.measure(this.#terms(event.scene_class, levels), liking.value - explained, liking.noise);
    for (let axis = 0; axis < AXIS_COUNT; axis++) {
      if (liking && Math.abs(levels[axis]) >= TELLING_LEVEL) this.#note(axis, event.turn);
      this.#review(axis);
      if (this.decays) this.#hearAppeal(axis, this.#belief.mean[axis] - before[axis]);
    }
  }

  rules(): Rule[] {
    const rules: Rule[] = [];
    for (let axis = 0; axis < AXIS_COUNT; axis++) {
      const sign = this.#doubted[axis]?.sign ?? this.#rules[axis];
      if (sign !== 0) rules.push({ axis: AXES[axis], direction: sign > 0 ? "more" : "less" });
    }
    return rules;
  }

  /** How many deviations a weight lies from zero, with its sign. */
  #confidence(axis: number): number {
    return this.#belief.mean[axis] / this.#belief.deviation(axis);
  }

  #hear({ axis, sign, general }: Voiced, { scene_class, turn }: ObservedEvent): void {
    const belief = this.#belief;
    if (this.decays && this.#rules[axis] === -sign) {
      belief.loosen([axis], DOUBT * belief.mean[axis] * belief.mean[axis]);
      this.contested = axis;
    }
    const scoped = general || !this.scoped ? [] : [FIRST_CORRECTION + correctionAt(scene_class, axis)];
    belief.measure({ positions: [axis, ...scoped], weights: [1, 1] }, sign * VOICED_WEIGHT, VOICED_NOISE);
    this.#note(axis, turn);
  }

  #note(axis: number, turn: number): void {
    if (this.#evidence[axis].at(-1) !== turn) this.#evidence[axis].push(turn);
  }

  /** A rule that is withdrawn takes its evidence with it, so that its successor must find its own. */
  #review(axis: number): void {
    const confidence = this.#confidence(axis);
    if (this.#rules[axis] !== 0 && this.#rules[axis] * confidence < RULE_UNTIL) {
      if (this.decays) this.#doubted[axis] ??= { sign: this.#rules[axis], against: 0 };
      this.#rules[axis] = 0;
      this.#evidence[axis] = [];
    } else if (Math.abs(confidence) >= RULE_FROM && this.#evidence[axis].length >= TURNS_FOR_A_RULE) {
      this.#rules[axis] = Math.sign(confidence);
    }
  }

  /** One remark may be sarcasm or a slip, so a rule is rolled back only when a second turn goes against it too. */
  #hearAppeal(axis: number, shift: number): void {
    const doubted = this.#doubted[axis];
    if (!doubted) return;
    if (-doubted.sign * shift >= TELLING_SHIFT * this.#belief.deviation(axis)) doubted.against++;
    const confirmed = doubted.against >= TURNS_FOR_A_RULE && doubted.sign * this.#confidence(axis) < 0;
    if (confirmed || this.#rules[axis] === doubted.sign) this.#doubted[axis] = undefined;
  }

  #terms(scene: SceneClass, levels: number[]): Terms {
    if (!this.scoped) return { positions: GENERAL, weights: [...levels, 1] };
    return { positions: IN_SCENE[scene], weights: [...levels, 1, ...levels] };
  }
}
