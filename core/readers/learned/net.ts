// ESUS. The encoder is a Kalman filter over tastes, whose measurements a small network reads from the feedback.
// The transition is a gated recurrent unit. The emitter predicts feedback from both and the chapter.
import { TASTES, type Weights } from "./layout.ts";
import { addAll, inner, type Ops, positive, squash } from "./ops.ts";
import { dwellSpread, type Heads, starChances } from "./outputs.ts";

/** A belief about lasting tastes, and the passing state. */
export type State<T> = { mean: T; covariance: T; mood: T };

/** What a chapter is expected to do to the reader. */
export type View<T> = {
  chapter: T;
  /** How much the chapter draws on each taste, and what each then adds to their `liking`. */
  loading: T;
  effects: T;
  liking: T;
  hidden: T;
  /** Of the score that is cut into stars. */
  location: T;
  scale: T;
};

const IDENTITY = Array.from({ length: TASTES * TASTES }, (_, at) => Number(at % (TASTES + 1) === 0));

function squaresOnDiagonal<T>(o: Ops<T>, deviations: T): T {
  return o.mul(o.outer(deviations, deviations), o.constant(IDENTITY));
}

export function begin<T>(o: Ops<T>, w: Weights<T>): State<T> {
  const factors = [w.prior_factor_1, w.prior_factor_2, w.prior_factor_3].map((one) => o.outer(one, one));
  const covariance = addAll(o, squaresOnDiagonal(o, w.prior_sd), ...factors);
  return { mean: w.prior_mean, covariance, mood: w.prior_mood };
}

export function view<T>(o: Ops<T>, w: Weights<T>, { mean, covariance, mood }: State<T>, chapter: T): View<T> {
  const loading = o.matmul(chapter, w.loading);
  const effects = o.mul(mean, loading);
  const liking = o.sum(effects);
  const doubt = inner(o, o.apply(loading, covariance), loading);
  const hidden = o.relu(
    addAll(
      o,
      o.matmul(chapter, w.hidden_chapter),
      o.matmul(mood, w.hidden_mood),
      o.matmul(effects, w.hidden_effects),
      o.mul(liking, w.hidden_liking),
      o.mul(doubt, w.hidden_doubt),
    ),
  );
  const location = addAll(
    o,
    liking,
    o.matmul(chapter, w.location_direct),
    o.matmul(hidden, w.location_hidden),
  );
  const noise = positive(o, o.add(o.matmul(hidden, w.noise_hidden), w.noise_bias));
  return { chapter, loading, effects, liking, hidden, location, scale: o.sqrt(o.add(doubt, noise)) };
}

export function emit<T>(o: Ops<T>, w: Weights<T>, { mood }: State<T>, seen: View<T>): Heads<T> {
  const { chapter, hidden, effects, location, scale } = seen;
  return {
    rating: starChances(o, w, location, scale),
    logits: addAll(
      o,
      o.matmul(chapter, w.logits_direct),
      o.matmul(hidden, w.logits_hidden),
      o.matmul(effects, w.logits_effects),
      o.mul(location, w.logits_location),
    ),
    dwellMean: addAll(
      o,
      o.matmul(chapter, w.dwell_direct),
      o.matmul(hidden, w.dwell_hidden),
      o.matmul(mood, w.dwell_mood),
    ),
    dwellSd: dwellSpread(o, o.add(o.matmul(chapter, w.dwell_sd_direct), o.matmul(hidden, w.dwell_sd_hidden))),
  };
}

/** The state after the chapter and its feedback. */
export function advance<T>(o: Ops<T>, w: Weights<T>, state: State<T>, seen: View<T>, feedback: T): State<T> {
  const words = o.matmul(feedback, w.words);
  const heard = o.relu(
    addAll(
      o,
      o.matmul(feedback, w.heard_feedback),
      o.matmul(seen.hidden, w.heard_hidden),
      o.mul(seen.location, w.heard_location),
      o.mul(inner(o, words, state.mean), w.heard_agreement),
    ),
  );
  const read = (weights: T, bias: T): T => o.add(o.matmul(heard, weights), bias);

  // Two measurements: how much the chapter was liked, and what the reader said that they want.
  const surprise = o.sub(read(w.score_heard, o.matmul(feedback, w.score_feedback)), seen.location);
  const noise = read(
    w.score_noise_heard,
    o.add(o.matmul(feedback, w.score_noise_feedback), w.score_noise_bias),
  );
  const rated = measure(o, state, seen.loading, surprise, positive(o, noise));
  const claim = o.sub(read(w.words_value_heard, w.words_value_bias), inner(o, words, rated.mean));
  const vagueness = positive(o, read(w.words_noise_heard, w.words_noise_bias));
  const { mean, covariance } = measure(o, rated, words, claim, o.mul(vagueness, vagueness));

  // A taste may reverse, which shrinks its mean and widens it in proportion. Any taste may drift.
  const turning = squash(o, read(w.turning_heard, w.turning_bias));
  const turned = o.mul(mean, turning);
  const widening = o.add(squaresOnDiagonal(o, turned), squaresOnDiagonal(o, w.drift));

  const felt = o.add(o.matmul(feedback, w.mood_feedback), o.mul(surprise, w.mood_surprise));
  const gate = o.mul(o.add(squash(o, read(w.gate_heard, w.gate_bias)), 1), 0.5);
  return {
    mean: o.sub(mean, o.mul(o.mul(turned, turning), 0.5)),
    covariance: o.add(covariance, widening),
    mood: o.add(state.mood, o.mul(gate, o.sub(squash(o, read(w.mood_heard, felt)), state.mood))),
  };
}

type Belief<T> = Pick<State<T>, "mean" | "covariance">;

function measure<T>(o: Ops<T>, { mean, covariance }: Belief<T>, along: T, surprise: T, noise: T): Belief<T> {
  const spread = o.apply(along, covariance);
  const gain = o.div(spread, o.add(inner(o, spread, along), noise));
  return { mean: o.add(mean, o.mul(gain, surprise)), covariance: o.sub(covariance, o.outer(gain, spread)) };
}
