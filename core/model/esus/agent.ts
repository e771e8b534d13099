import type { Start } from "../../../schemas/agent-protocol.ts";
import { dot } from "../../numbers.ts";
import type { Learner } from "../agents/agent.ts";
import { Follower, type Predictor } from "./predictor.ts";

/** Values a candidate by its predicted reward: the utility behind the stars that it is expected to get. */
export function rewardSeeker(predictor: Predictor, { language, population }: Start): Learner {
  const follower = new Follower(predictor, language);
  return {
    value: (candidate) => dot(follower.stars(candidate), population.rating_scores),
    observe: ({ event }) => follower.observe(event),
  };
}
