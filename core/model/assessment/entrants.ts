import { assemble } from "../agents/agent.ts";
import { rewardSeeker } from "../esus/agent.ts";
import type { Predictor } from "../esus/predictor.ts";
import { type Entrant, LEARNED } from "../evaluation/entrants.ts";

/** The `esus` agent, without and with the planner. */
export function learnedEntrants(predictor: Predictor): Entrant[] {
  return LEARNED.map(({ name, planner }) => ({
    name,
    planner,
    create: ({ start }) => assemble(start, rewardSeeker(predictor, start), planner),
  }));
}
