import type { ImplicitFeedback } from "../../../schemas/feedback.ts";
import { Channel } from "../../math/draws.ts";
import { hundredths, logistic } from "../../math/numbers.ts";
import type { Mind } from "./mind.ts";
import type { ReaderModel } from "./model.ts";
import type { Traits } from "./traits.ts";

const STARS = 5;

export type Judgement = {
  /** Utility + bias + noise, and the stars that it is worth whether or not the reader gives them. */
  score: number;
  stars: number;
  rating: number | null;
  misclick: boolean;
  like: boolean;
  favorite: boolean;
};

/** An ordered probit. */
export function judge(model: ReaderModel, traits: Traits, turn: number, utility: number): Judgement {
  const p = model.parameters;
  const { draws } = traits;
  const score =
    utility +
    traits.ratingBias +
    traits.novelNoise +
    p.rating_noise_sd * draws.normal(turn, Channel.ratingNoise);
  const stars = starsOf(model, score);
  let rating = draws.uniform(turn, Channel.rates) < p.rating_rate ? stars : null;
  if (rating !== null && draws.uniform(turn, Channel.misclick) < p.misclick_rate) {
    rating = 1 + draws.below(STARS, turn, Channel.misclick, 1);
  }
  // A gesture is a judgement of its own, or the rating would tell whether there is one.
  const felt = starsOf(model, score + p.gesture_noise_sd * draws.normal(turn, Channel.like, 1));
  const like = draws.uniform(turn, Channel.like) < p.like_rate * (Math.max(0, felt - 3) + p.stray_like_share);
  const loved = felt === STARS ? p.favorite_share * (like ? 1 : p.unliked_favorite) : 0;
  const favorite = draws.uniform(turn, Channel.like, 1) < loved + p.bookmark_rate;
  return { score, stars, rating, misclick: rating !== null && rating !== stars, like, favorite };
}

function starsOf({ cuts }: ReaderModel, score: number): number {
  let stars = 1;
  while (stars < STARS && score > cuts[stars - 1]) stars++;
  return stars;
}

/** What draws the reader on to another chapter, in log odds, before the intercept that calibration fits. */
export function pullOf(
  { parameters: p }: ReaderModel,
  traits: Pick<Traits, "patience">,
  mind: { trust: number; expectations: unknown[] },
  utility: number,
): number {
  return (
    p.stay_per_utility * utility +
    p.stay_per_trust * (mind.trust - p.initial_trust) +
    p.stay_per_hook * mind.expectations.length +
    p.stay_per_patience * (traits.patience - 0.5)
  );
}

export function stayChance({ parameters: p }: ReaderModel, turn: number, pull: number): number {
  return logistic((turn === 1 ? p.first_stay_logit : p.later_stay_logit) + pull);
}

type State = Pick<Mind, "attention" | "confusion"> & { utility: number };

export function skimChance({ parameters: p }: ReaderModel, { utility, attention }: State): number {
  const inattention = p.initial_attention - attention;
  return logistic(p.skim_logit + p.skim_per_utility * utility + p.skim_per_inattention * inattention);
}

export function rereadChance(
  { parameters: p }: ReaderModel,
  { utility, confusion }: State,
  skims: number,
): number {
  const logit = p.reread_logit + p.reread_per_confusion * confusion + p.reread_per_utility * utility;
  return logistic(logit + p.reread_per_skim * skims);
}

export function isIdle({ parameters }: ReaderModel, traits: Traits, turn: number): boolean {
  return traits.draws.uniform(turn, Channel.idle) < parameters.idle_rate;
}

/** Dwell grows with liking and with confusion alike, so that it cannot be read as either. */
export function behave(
  model: ReaderModel,
  traits: Traits,
  mind: Mind,
  length: number,
  utility: number,
): ImplicitFeedback {
  const p = model.parameters;
  const { draws } = traits;
  const { turn, confusion } = mind;
  const stays =
    mind.staying ||
    draws.uniform(turn, Channel.stays) < stayChance(model, turn, pullOf(model, traits, mind, utility));
  const state = { utility, attention: mind.attention, confusion };
  const skims = draws.uniform(turn, Channel.skim) < skimChance(model, state);
  const rereads = draws.uniform(turn, Channel.reread) < rereadChance(model, state, Number(skims));
  const unfinished =
    draws.uniform(turn, Channel.unfinished) <
    logistic(
      p.unfinished_logit +
        p.unfinished_per_utility * utility +
        p.unfinished_per_skim * Number(skims) +
        p.unfinished_per_leaving * Number(!stays),
    );
  const leastDepth = unfinished ? p.abandoned_depth : p.finished_depth;
  const depth = leastDepth + (1 - leastDepth) * Math.sqrt(draws.uniform(turn, Channel.scroll));

  const noise = p.dwell_log_sd * draws.normal(turn, Channel.dwell);
  let seconds = (60 * length * depth) / traits.speed;
  seconds *= Math.exp(p.dwell_per_utility * utility + p.dwell_per_confusion * confusion + noise);
  if (skims) seconds *= p.skim_time;
  if (rereads) seconds *= p.reread_time;
  if (isIdle(model, traits, turn)) seconds *= 1 + (p.idle_time - 1) * draws.uniform(turn, Channel.idle, 1);
  return {
    dwell_time_sec: Math.round(10 * (p.shortest_dwell_sec + seconds)) / 10,
    fast_swipe: skims,
    reread: rereads,
    continue_next: stays,
    scroll_depth: hundredths(depth),
  };
}
