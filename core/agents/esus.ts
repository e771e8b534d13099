import { dot } from "../math/numbers.ts";
import { Follower, type Predictor } from "../readers/learned/predictor.ts";
import type { BuiltIn } from "./agent.ts";

/** Values a candidate by its predicted reward. It needs a trained model, so it is not in the list of agents. */
export function esusAgent(predictor: Predictor): BuiltIn {
  return {
    name: "esus",
    learner({ rating_scores }, language) {
      const follower = new Follower(predictor, language);
      return {
        value: (candidate) => dot(follower.stars(candidate), rating_scores),
        observe: ({ event }) => follower.observe(event),
      };
    },
  };
}
