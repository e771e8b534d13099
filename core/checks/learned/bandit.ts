// Online learning: a contextual bandit serves readers in rounds, refits on a replay buffer after each, and keeps
// the new policy only if turns that it was not fitted on say that it is no worse.

import type { Online } from "../../../schemas/metrics.ts";
import { AXES } from "../../../schemas/novels.ts";
import { type Chooser, weightsOf } from "../../agents/agent.ts";
import { now } from "../../awaitable.ts";
import { levelsOf } from "../../feedback/levels.ts";
import { type Arena, Match } from "../../loop/arena.ts";
import { Episode, play } from "../../loop/episode.ts";
import { Channel, pickWeighted } from "../../math/draws.ts";
import { KalmanFilter } from "../../math/kalman.ts";
import { average, dot, figure } from "../../math/numbers.ts";
import { Means } from "../../math/ratios.ts";
import { Follower, type Predictor } from "../../readers/learned/predictor.ts";
import { doublyRobust, ips, type Logged, type Policy, propensities } from "./off-policy.ts";

const ROUNDS = 4;
/** A drill: this round's update is fitted to rewards of the wrong sign, and must be rolled back. */
const PLANTED_ROUND = 3;
/** No candidate's propensity is under a quarter of this. */
const EXPLORE = 0.4;
/** The buffer keeps the latest readings. */
const BUFFER_READINGS = 1_000;
/** The prior's deviations for the predicted reward's weight, for each level's, and for the intercept. */
const PRIOR = [1, ...AXES.map(() => 0.1), 1];
const REWARD_NOISE = 0.8;

type LoggedEpisode = { novel: string; turns: Logged[] };

/** The reward is the utility behind the stars given, so a turn without a rating is not logged. */
function serve(arena: Arena, reader: number, predictor: Predictor, policy: Policy): LoggedEpisode {
  const match = new Match(arena, reader);
  const follower = new Follower(predictor, match.start.language);
  const { rating_scores, recap_above } = arena.population;
  const turns: Logged[] = [];
  let choice: Omit<Logged, "reward">;
  const bandit: Chooser = {
    choose({ turn, candidates }) {
      const contexts = candidates.map((one) => [
        dot(follower.stars(one), rating_scores),
        ...levelsOf(one.content_features),
      ]);
      const chances = propensities(policy, contexts);
      const pick = pickWeighted(chances, match.seat.draws.uniform(turn, Channel.audit));
      choice = { contexts, pick, propensity: chances[pick] };
      const { chapter_id, content_features } = candidates[pick];
      return { chapter_id, recap: content_features.continuity_risk > recap_above };
    },
    observe(event) {
      follower.observe(event);
      const { rating } = event.observed_feedback.explicit;
      if (rating !== null) turns.push({ ...choice, reward: rating_scores[rating - 1] });
    },
  };
  now(play(new Episode(match.task(), arena.kind(match.seat)), bandit));
  return { novel: match.seat.novel.work_id, turns };
}

/** Bayesian regression, about the offer's mean: only what tells its candidates apart can change a pick. */
function refit(start: Policy, buffer: LoggedEpisode[], sign: number): Policy {
  const belief = new KalmanFilter([...start.weights, 0], PRIOR);
  const positions = [...PRIOR.keys()];
  for (const { contexts, pick, reward } of buffer.flatMap(({ turns }) => turns)) {
    const mean = contexts[pick].map((_, at) => average(contexts.map((context) => context[at])));
    const weights = [...contexts[pick].map((value, at) => value - mean[at]), 1];
    belief.measure({ positions, weights }, sign * (reward - mean[0]), REWARD_NOISE);
  }
  return { weights: [...belief.mean.slice(0, -1)], explore: EXPLORE };
}

function estimate(log: LoggedEpisode[], value: (turn: Logged) => number): Online["updates"][number]["gain"] {
  const means = new Means();
  for (const { novel, turns } of log) means.add("value", novel, turns.map(value));
  return means.of("value");
}

export function learnOnline(arena: Arena, readers: number, predictor: Predictor): Online {
  const start = { weights: [0, ...weightsOf(arena.population)], explore: EXPLORE };
  const log: LoggedEpisode[] = [];
  const updates: Online["updates"] = [];
  let policy: Policy = start;
  for (let round = 1; round <= ROUNDS; round++) {
    while (log.length < (round * readers) / ROUNDS) log.push(serve(arena, log.length, predictor, policy));
    const [fitted, held] = [0, 1].map((half) =>
      log.slice(-BUFFER_READINGS).filter((_, at) => at % 2 === half),
    );
    const planted = round === PLANTED_ROUND;
    const [current, proposed] = [policy, refit(start, fitted, planted ? -1 : 1)];
    const gain = estimate(held, (turn) => doublyRobust(proposed, turn) - doublyRobust(current, turn));
    const rolled_back = gain.value === null || gain.value < 0;
    if (!rolled_back) policy = proposed;
    updates.push({ round, planted, gain, rolled_back });
  }

  const others = {
    random: { ...start, explore: 1 },
    "no-update": { ...start, explore: 0 },
    esus: { weights: [1, ...AXES.map(() => 0)], explore: 0 },
  };
  const policies = Object.entries(others).map(([name, other]) => {
    const played = log.flatMap((_, reader) => serve(arena, reader, predictor, other).turns);
    return {
      name,
      true_value: figure(average(played.map(({ reward }) => reward))),
      ips: estimate(log, (turn) => ips(other, turn)),
      doubly_robust: estimate(log, (turn) => doublyRobust(other, turn)),
    };
  });
  return { readers, logged_turns: log.flatMap(({ turns }) => turns).length, updates, policies };
}
