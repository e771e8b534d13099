// What a turn's feedback says. Every learner reads it through this file, so that none is handicapped.
import type { Population } from "../../schemas/agent-protocol.ts";
import type { ObservedEvent, Remark, Stance } from "../../schemas/feedback.ts";
import { AXES } from "../../schemas/novels.ts";
import { interpret } from "../feedback/interpret.ts";
import { levelsOf } from "../feedback/levels.ts";

/** How far each signal is taken to lie from the truth, in utility. */
const RATING_NOISE = 0.7;
const GESTURE_NOISE = 1.3;
/** A taste that is put into words is taken for a weight of this size, give or take the noise. */
export const VOICED_WEIGHT = 0.4;
export const VOICED_NOISE = 0.25;

type Liking = { value: number; noise: number };

/** `general` is true for what the reader says of all chapters, and false for what they say of this one. */
export type Voiced = { axis: number; sign: number; general: boolean };

export type Evidence = {
  event: ObservedEvent;
  /** The chapter's features, in deviations. */
  levels: number[];
  liking: Liking | undefined;
  stance: Stance | undefined;
  remark: Remark | undefined;
  voiced: Voiced[];
};

export function evidenceIn(event: ObservedEvent, population: Population): Evidence {
  const { explicit } = event.observed_feedback;
  const words = interpret(explicit);
  const stance = words.soundsSarcastic ? undefined : words.stance;
  const voiced = explicit.stated_preferences.map(({ axis, direction }) => ({
    axis: AXES.indexOf(axis),
    sign: direction === "more" ? 1 : -1,
    general: true,
  }));
  if (stance) voiced.push({ axis: stance.axis, sign: stance.sign, general: false });
  const [levels, liking] = [levelsOf(event.content_features), likingIn(event, population)];
  return { event, levels, liking, stance, remark: words.remark, voiced };
}

function likingIn({ observed_feedback }: ObservedEvent, { rating_scores }: Population): Liking | undefined {
  const { rating, like, favorite } = observed_feedback.explicit;
  if (rating !== null) return { value: rating_scores[rating - 1], noise: RATING_NOISE };
  if (like) return { value: rating_scores[4], noise: favorite ? RATING_NOISE : GESTURE_NOISE };
  return observed_feedback.implicit.fast_swipe
    ? { value: rating_scores[1], noise: GESTURE_NOISE }
    : undefined;
}
