// A turn's feedback as numbers.
import { STATE_REMARKS } from "../../../schemas/feedback.ts";
import type { LoggedEvent, LoggedFeedback } from "../../../schemas/model.ts";
import { AXES } from "../../../schemas/novels.ts";
import { interpret } from "../../feedback/interpret.ts";
import { clamp } from "../../math/numbers.ts";
import { logLength } from "./chapter-inputs.ts";

export const STARS = [1, 2, 3, 4, 5];

/** About seven minutes, for a chapter of the usual length. */
export const USUAL_LOG_DWELL = 6;
/** A page that was left open overnight says no more than one left for hours. */
const MAX_PACE = 3;

export const FEEDBACK_INPUTS = [
  ...AXES.map((axis) => `wants_${axis}`),
  ...STARS.map((stars) => `rating_${stars}`),
  "unrated",
  "like",
  "favorite",
  "fast_swipe",
  "reread",
  "pace",
  "unread_share",
  "like_unknown",
  "fast_swipe_unknown",
  "pace_unknown",
  "fulfilled",
  "praise",
  "stated",
  "sarcasm",
  ...STATE_REMARKS,
];

const NOTHING_LOGGED: LoggedFeedback = { explicit: {}, implicit: {} };

export function feedbackOf({ observed_feedback }: LoggedEvent): LoggedFeedback {
  return observed_feedback ?? NOTHING_LOGGED;
}

/** 1 for true, -1 for false and 0 for neither. */
function signOf(flag: boolean | null | undefined): number {
  return typeof flag === "boolean" ? (flag ? 1 : -1) : 0;
}

/** In the order of FEEDBACK_INPUTS. */
export function feedbackInputs(event: LoggedEvent): number[] {
  const { explicit, implicit } = feedbackOf(event);
  const words = interpret({ tags: explicit.tags ?? [], comment: explicit.comment ?? null });
  const stance = words.soundsSarcastic ? undefined : words.stance;
  const stated = explicit.stated_preferences ?? [];
  const wants = AXES.map((_, axis): number => (stance?.axis === axis ? stance.sign : 0));
  for (const { axis, direction } of stated) wants[AXES.indexOf(axis)] = signOf(direction === "more");
  const seconds = implicit.dwell_time_sec;
  const pace = seconds ? Math.log(seconds) - USUAL_LOG_DWELL - logLength(event.length) : 0;
  return wants.concat(
    STARS.map((stars) => Number(stars === explicit.rating)),
    Number(!explicit.rating),
    [explicit.like, explicit.favorite, implicit.fast_swipe, implicit.reread].map((did) => (did ? 1 : 0)),
    clamp(pace, -MAX_PACE, MAX_PACE),
    1 - (implicit.scroll_depth ?? 1),
    [explicit.like, implicit.fast_swipe].map((did) => Number(signOf(did) === 0)),
    Number(!seconds),
    signOf(explicit.prior_feedback_fulfilled),
    signOf(stance?.liked),
    Number(stated.length > 0),
    Number(words.soundsSarcastic),
    STATE_REMARKS.map((remark) => Number(remark === words.remark)),
  );
}
