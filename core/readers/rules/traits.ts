import type { Language } from "../../../schemas/common.ts";
import { SceneClass } from "../../../schemas/novels.ts";
import { AXIS_COUNT } from "../../feedback/levels.ts";
import { Channel, type Draws, pickWeighted } from "../../math/draws.ts";
import { argMax, clamp, hundredths } from "../../math/numbers.ts";
import type { ReaderModel } from "./model.ts";

/** What does not change while a person reads. Numbers are rounded, so a released row is the whole truth. */
export type Traits = {
  draws: Draws;
  prototype: string;
  taste: number[];
  /** By axis: the taste is never voiced. */
  implicit: boolean[];
  /** By axis: the scene class in which the taste reverses. */
  reversedIn: (SceneClass | undefined)[];
  flip: { axis: number; turn: number } | undefined;
  ratingBias: number;
  /** The part of their ratings' noise that lasts as long as the novel. Like all noise, it is not released. */
  novelNoise: number;
  speed: number;
  talkativeness: number;
  sarcasm: number;
  patience: number;
};

/** A shorter reading has no middle to flip in. */
const MIN_TURNS_FOR_FLIP = 4;

export function drawTraits(model: ReaderModel, draws: Draws, language: Language, turns: number): Traits {
  const p = model.parameters;
  const prototype =
    model.prototypes[pickWeighted(model.prototypeShares, draws.uniform(0, Channel.prototype))];
  const taste: number[] = [];
  const implicit: boolean[] = [];
  const reversedIn: Traits["reversedIn"] = [];
  for (let axis = 0; axis < AXIS_COUNT; axis++) {
    const personal = p.personal_taste_sd * draws.normal(0, Channel.taste, axis);
    taste.push(hundredths(clamp(prototype.taste[axis] + personal, -1, 1)));
    const mode = draws.uniform(0, Channel.axisMode, axis);
    implicit.push(mode < p.implicit_share);
    const scene = SceneClass.options[draws.below(SceneClass.options.length, 0, Channel.reversedScene, axis)];
    reversedIn.push(model.dynamic && mode > 1 - p.contextual_share ? scene : undefined);
  }
  // Lowering the log by half its variance keeps the mean at 1.
  const talk = p.talkativeness_log_sd * (draws.normal(0, Channel.trait, 2) - p.talkativeness_log_sd / 2);
  return {
    draws,
    prototype: prototype.name,
    taste,
    implicit,
    reversedIn,
    flip: drawFlip(model, draws, taste, turns),
    ratingBias: hundredths(p.rating_bias_sd * draws.normal(0, Channel.trait, 0)),
    novelNoise: drawNovelNoise(model, draws),
    speed: drawSpeed(model, draws, language),
    talkativeness: hundredths(Math.exp(talk)),
    sarcasm: draws.uniform(0, Channel.trait, 6) < p.sarcastic_readers ? p.sarcasm_rate : 0,
    patience: hundredths(draws.uniform(0, Channel.trait, 7)),
  };
}

/** The same person in a further novel, with new `draws`. A taste that flipped in the first novel stays flipped. */
export function returningTraits(
  model: ReaderModel,
  first: Traits,
  turns: number,
  draws: Draws,
  language: Language,
): Traits {
  return {
    ...first,
    draws,
    taste: first.taste.map((_, axis) => hundredths(tasteOf(first, axis, turns, undefined))),
    flip: undefined,
    novelNoise: drawNovelNoise(model, draws),
    speed: drawSpeed(model, first.draws, language),
  };
}

function drawNovelNoise({ parameters }: ReaderModel, draws: Draws): number {
  return parameters.novel_noise_sd * draws.normal(0, Channel.ratingNoise, 1);
}

function drawSpeed({ parameters: p }: ReaderModel, draws: Draws, language: Language): number {
  const typical = language === "zh" ? p.characters_per_minute : p.words_per_minute;
  return Math.round(typical * Math.exp(p.speed_log_sd * draws.normal(0, Channel.trait, 1)));
}

function drawFlip(model: ReaderModel, draws: Draws, taste: number[], turns: number): Traits["flip"] {
  const p = model.parameters;
  if (!model.dynamic || turns < MIN_TURNS_FOR_FLIP || draws.uniform(0, Channel.flip) >= p.flip_share) return;
  const position = 0.5 + p.flip_window * (draws.uniform(0, Channel.flip, 1) - 0.5);
  return { axis: argMax(taste.map(Math.abs)), turn: Math.floor(position * turns) + 1 };
}

/** A taste that a payoff created. It is felt from the next turn up to `lastTurn`. */
export type CreatedTaste = { axis: number; weight: number; lastTurn: number };

/** The layers of a taste, added up: the reader's own, flipped or not, by scene class, and created. */
export function tasteOf(
  traits: Pick<Traits, "taste" | "reversedIn" | "flip">,
  axis: number,
  turn: number,
  scene: SceneClass | undefined,
  created?: Pick<CreatedTaste, "axis" | "weight">,
): number {
  let taste = traits.taste[axis];
  if (traits.flip?.axis === axis && turn >= traits.flip.turn) taste = -taste;
  if (scene !== undefined && traits.reversedIn[axis] === scene) taste = -taste;
  return created?.axis === axis ? taste + created.weight : taste;
}
