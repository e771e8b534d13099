// A reader's history as running means: what the baselines know of them.
import { AXES } from "../../../../schemas/novels.ts";
import { dot, total } from "../../../math/numbers.ts";
import { FEEDBACK_INPUTS, STARS } from "../feedback-inputs.ts";

const at = (name: string): number => FEEDBACK_INPUTS.indexOf(name);
const [FIRST_STAR, UNRATED] = [at("rating_1"), at("unrated")];
const AVERAGED = ["unrated", "like", "favorite", "fast_swipe", "reread", "pace", "praise"].map(at);
const RECENT = ["fulfilled", "confusing", "want_next"].map(at);

/** A mean begins with this many imagined turns of 0, and a rating counts from this many stars. */
const PRIOR_TURNS = 2;
const USUAL_STARS = 3.8;
/** The newest turn's share in a recent mean. */
const NEWEST_SHARE = 0.3;

export type Sums = {
  turns: number;
  ratings: number;
  stars: number;
  recentStars: number;
  lastStars: number;
  averaged: number[];
  recent: number[];
  /** By axis: a rating's departure from the reader's mean times the chapter's level, and what they asked for. */
  together: number[];
  wanted: number[];
};

export const NO_HISTORY: Sums = {
  turns: 0,
  ratings: 0,
  stars: 0,
  recentStars: 0,
  lastStars: 0,
  averaged: AVERAGED.map(() => 0),
  recent: RECENT.map(() => 0),
  together: AXES.map(() => 0),
  wanted: AXES.map(() => 0),
};

export function addTurn(sums: Sums, chapter: number[], feedback: number[]): Sums {
  const rated = 1 - feedback[UNRATED];
  const stars = rated * (dot(STARS, feedback.slice(FIRST_STAR)) - USUAL_STARS);
  const departure = rated * (stars - sums.stars / (sums.ratings + 1));
  return {
    turns: sums.turns + 1,
    ratings: sums.ratings + rated,
    stars: sums.stars + stars,
    recentStars: sums.recentStars + rated * NEWEST_SHARE * (stars - sums.recentStars),
    lastStars: stars,
    averaged: AVERAGED.map((input, i) => sums.averaged[i] + feedback[input]),
    recent: RECENT.map((input, i) => sums.recent[i] + NEWEST_SHARE * (feedback[input] - sums.recent[i])),
    together: sums.together.map((sum, axis) => sum + departure * chapter[axis]),
    wanted: sums.wanted.map((sum, axis) => sum + feedback[axis]),
  };
}

/** The two for each axis come first. */
export function meansOf(sums: Sums): number[] {
  const { turns, ratings, stars, recentStars, lastStars, averaged, recent, together, wanted } = sums;
  return together
    .map((sum) => sum / (ratings + 2 * PRIOR_TURNS))
    .concat(
      wanted.map((sum) => sum / (Math.abs(sum) + 1)),
      [stars / (ratings + 1), recentStars, lastStars, ratings / (ratings + PRIOR_TURNS)],
      averaged.map((sum) => sum / (turns + PRIOR_TURNS)),
      recent,
    );
}

/** The means, and those for each axis times the chapter's level, without which a linear model has no taste. */
export function historyInputs(sums: Sums, chapter: number[]): number[] {
  const means = meansOf(sums);
  const [together, wanted] = [0, AXES.length].map((first) =>
    AXES.map((_, axis) => means[first + axis] * chapter[axis]),
  );
  return means.concat(together, wanted, total(together), total(wanted));
}
