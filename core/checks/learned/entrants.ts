import { assemble } from "../../agents/agent.ts";
import { rewardSeeker } from "../../agents/esus.ts";
import { type Entrant, LEARNED } from "../../loop/entrants.ts";
import type { Predictor } from "../../readers/learned/predictor.ts";

/** The `esus` agent, without and with the planner. */
export function learnedEntrants(predictor: Predictor): Entrant[] {
  return LEARNED.map(({ name, planner }) => ({
    name,
    planner,
    create: ({ start }) => assemble(start, rewardSeeker(predictor, start), planner),
  }));
}
