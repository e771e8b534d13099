// The closed loop with ESUS as the reader: each turn's feedback is drawn from its forecast, and then shown to it.
import { type ObservedEvent, Tag } from "../../../schemas/feedback.ts";
import type { SecondLoop } from "../../../schemas/metrics.ts";
import { type Arena, Match } from "../../loop/arena.ts";
import { ENTRANTS, type Entrant, labelOf, NO_UPDATE, ORACLE, play } from "../../loop/entrants.ts";
import { DISCOUNT, UTILITY_OFFSET } from "../../loop/referee.ts";
import { Channel, Draws, pickWeighted, streamOf } from "../../math/draws.ts";
import { dot, figure } from "../../math/numbers.ts";
import { Means } from "../../math/ratios.ts";
import { kendallTau } from "../../math/statistics.ts";
import { CHANCES, type Chance, type Forecast } from "../../readers/learned/outputs.ts";
import { Follower, type Predictor } from "../../readers/learned/predictor.ts";
import { learnedEntrants } from "./entrants.ts";

/** The oracle and the placebo need the rule-based reader's mind, or a second one. */
const RIVALS = ENTRANTS.filter((entrant) => entrant !== ORACLE && !entrant.misled);

/** Each part is drawn on its own. The model writes no comments, and does not predict scrolling. */
function drawFeedback(
  { rating, chances, dwell }: Forecast,
  draws: Draws,
  turn: number,
): ObservedEvent["observed_feedback"] {
  const drawn = chances.map((chance, part) => draws.uniform(turn, Channel.speaks, part) < chance);
  const did = (name: Chance): boolean => drawn[CHANCES.indexOf(name)];
  return {
    explicit: {
      rating: did("rated") ? 1 + pickWeighted(rating, draws.uniform(turn, Channel.rates)) : null,
      like: did("like"),
      favorite: did("favorite"),
      tags: Tag.options.filter(did),
      comment: null,
      prior_feedback_fulfilled: null,
      stated_preferences: [],
    },
    implicit: {
      dwell_time_sec: Math.exp(dwell.mean + dwell.sd * draws.normal(turn, Channel.dwell)),
      fast_swipe: did("fast_swipe"),
      reread: did("reread"),
      continue_next: true,
      scroll_depth: 1,
    },
  };
}

/** The Return, with the expected reward in place of utility. */
function playLearned(match: Match, entrant: Entrant, predictor: Predictor): number {
  const [episode, reader] = [match.episode(), new Follower(predictor, match.start.language)];
  const agent = entrant.create(match, episode);
  const draws = new Draws(streamOf(match.arena.readers.world.seed, "learned readers"), match.number);
  let [sum, weight] = [0, 1];
  while (!episode.session.done) {
    // The episode deals the chapters. What its own reader makes of them is thrown away.
    const { observed } = episode.play(episode.actionOf(agent.choose(episode.offer())));
    const forecast = reader.forecast(observed);
    const event = { ...observed, observed_feedback: drawFeedback(forecast, draws, observed.turn) };
    sum += weight * (dot(forecast.rating, match.start.population.rating_scores) + UTILITY_OFFSET);
    weight *= DISCOUNT * forecast.chances[CHANCES.indexOf("continue_next")];
    reader.observe(event);
    agent.observe(event);
  }
  return sum;
}

export function secondLoop(arena: Arena, readers: number, predictor: Predictor): SecondLoop {
  const entrants = [...RIVALS, ...learnedEntrants(predictor)];
  const means = new Means();
  for (let reader = 0; reader < readers; reader++) {
    const match = new Match(arena, reader);
    const returns = {
      learned: entrants.map((entrant) => playLearned(match, entrant, predictor)),
      rule_based: entrants.map((entrant) => play(match, entrant).return / 1000),
    };
    for (const [kind, all] of Object.entries(returns)) {
      const baseline = all[entrants.indexOf(NO_UPDATE)];
      for (const [at, value] of all.entries())
        means.add(`${kind} ${at}`, match.session.novel.work_id, [value - baseline]);
    }
  }
  const agents = entrants.map((entrant, at) => ({
    name: labelOf(entrant),
    learned: means.of(`learned ${at}`),
    rule_based: means.of(`rule_based ${at}`),
  }));
  const order = (kind: "learned" | "rule_based"): number[] =>
    agents.slice(0, RIVALS.length).map((agent) => agent[kind].value ?? Number.NaN);
  return { readers, agents, kendall_tau: figure(kendallTau(order("learned"), order("rule_based"))) };
}
