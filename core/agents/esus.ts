import type { Start } from "../../schemas/agent-protocol.ts";
import { dot } from "../math/numbers.ts";
import { Follower, type Predictor } from "../readers/learned/predictor.ts";
import type { Learner } from "./agent.ts";

/** Values a candidate by its predicted reward: the utility behind the stars that it is expected to get. */
export function rewardSeeker(predictor: Predictor, { language, population }: Start): Learner {
  const follower = new Follower(predictor, language);
  return {
    value: (candidate) => dot(follower.stars(candidate), population.rating_scores),
    observe: ({ event }) => follower.observe(event),
  };
}
