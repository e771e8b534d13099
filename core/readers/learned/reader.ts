// ESUS as a reader: each turn's feedback is drawn from its forecast, and then shown to it. It has no hidden state.
import type { Start } from "../../../schemas/agent-protocol.ts";
import { Channel, type Draws, pickWeighted } from "../../math/draws.ts";
import { dot } from "../../math/numbers.ts";
import { eventOf, type Reader, type ScoredTurn } from "../reader.ts";
import { CHANCES, type Chance, PREDICTED_TAGS } from "./outputs.ts";
import { Follower, type Predictor } from "./predictor.ts";

/** It writes no comments, and never leaves. The expected reward stands in for utility. */
export function learnedReader(predictor: Predictor, start: Start, draws: Draws): Reader<ScoredTurn> {
  const follower = new Follower(predictor, start.language);
  return {
    read(shown) {
      const { turn } = shown;
      const { rating, chances, dwell } = follower.forecast(shown.candidate);
      const chanceOf = (name: Chance): number => chances[CHANCES.indexOf(name)];
      const did = (name: Chance): boolean =>
        draws.uniform(turn, Channel.speaks, CHANCES.indexOf(name)) < chanceOf(name);
      const stars = did("rated") ? 1 + pickWeighted(rating, draws.uniform(turn, Channel.rates)) : null;
      const dwell_time_sec = Math.exp(dwell.mean + dwell.sd * draws.normal(turn, Channel.dwell));
      const observed = eventOf(
        shown,
        { rating: stars, like: did("like"), favorite: did("favorite"), tags: PREDICTED_TAGS.filter(did) },
        { dwell_time_sec, fast_swipe: did("fast_swipe"), reread: did("reread") },
      );
      follower.observe(observed);
      return {
        observed,
        utility: dot(rating, start.population.rating_scores),
        stayChance: chanceOf("continue_next"),
      };
    },
  };
}
