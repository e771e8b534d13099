// What is predicted of a turn.
import { FLAWS, Tag } from "../../../schemas/feedback.ts";
import type { Ops } from "./ops.ts";
import { positive } from "./ops.ts";

export const ACTIONS = [
  "rated",
  "like",
  "favorite",
  "continue_next",
  "fast_swipe",
  "reread",
  "commented",
] as const;

/** The model is not told a chapter's craft, so it predicts no complaint about that. */
export const PREDICTED_TAGS = Tag.exclude(FLAWS).options;

/** The yes-or-no outcomes. */
export const CHANCES = [...ACTIONS, ...PREDICTED_TAGS];
export type Chance = (typeof CHANCES)[number];

export type Heads<T> = { rating: T; logits: T; dwellMean: T; dwellSd: T };

/** The chances of one to five stars, those of CHANCES, and the logarithm of seconds. */
export type Forecast = { rating: number[]; chances: number[]; dwell: { mean: number; sd: number } };

/** From the three gaps to the four cuts between stars. That between three and four is 0. */
const CUTS = [-1, 0, 0, 0, -1, -1, 0, 0, 0, 0, 0, 1];
/** From the chances of at most one to four stars, to those of each. */
const DIFFERENCES = [1, -1, 0, 0, 0, 0, 1, -1, 0, 0, 0, 0, 1, -1, 0, 0, 0, 0, 1, -1];
const FIVE_STARS = [0, 0, 0, 0, 1];
/** The logistic of this cubic is the normal distribution function, to 0.0002. */
const [LINEAR, CUBIC] = [1.5976, 0.070566];

/** An ordered probit, with a share of ratings that land anywhere. */
export function starChances<T>(o: Ops<T>, w: { gaps: T; lapse: T }, location: T, scale: T): T {
  const cuts = o.matmul(positive(o, w.gaps), o.constant(CUTS, 4));
  const z = o.div(o.sub(cuts, location), scale);
  const atMost = o.sigmoid(o.mul(z, o.add(o.mul(o.mul(z, z), CUBIC), LINEAR)));
  const meant = o.add(o.matmul(atMost, o.constant(DIFFERENCES, 5)), o.constant(FIVE_STARS));
  return o.sub(meant, o.mul(o.sub(meant, 1 / 5), o.sigmoid(w.lapse)));
}

/** No reader's time is known more closely than this. */
const LEAST_DWELL_SD = 0.05;

export function dwellSpread<T>(o: Ops<T>, raw: T): T {
  return o.add(positive(o, raw), LEAST_DWELL_SD);
}
