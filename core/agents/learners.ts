import type { Population } from "../../schemas/agent-protocol.ts";
import { AXES } from "../../schemas/novels.ts";
import { dot } from "../math/numbers.ts";
import { type Learner, weightsOf } from "./agent.ts";
import { Response, Variety } from "./generator.ts";
import { Memory } from "./memory.ts";
import { Retriever } from "./retriever.ts";

/** Offers come in random order, and a tie goes to the first candidate. */
export function random(): Learner {
  return { value: () => 0, observe: () => undefined };
}

/** The best fixed policy: it gives every reader what readers like on average. */
export function noUpdate(population: Population): Learner {
  const weights = weightsOf(population);
  return { value: (_, levels) => dot(weights, levels), observe: () => undefined };
}

/** What the full agent can do with no feedback at all. Only a gain over this is personal. */
export function feedbackBlind(population: Population): Learner {
  const [weights, variety] = [weightsOf(population), new Variety()];
  return {
    survey: (levels) => variety.survey(levels),
    value: (_, levels) => dot(weights, levels) - variety.cost(levels),
    observe: (seen) => variety.observe(seen),
  };
}

/** One weight an axis, from all feedback alike, for ever. */
export function memoryOnly(population: Population): Learner {
  const memory = new Memory(population);
  return {
    value: ({ scene_class }, levels) => memory.value(scene_class, levels),
    observe: (evidence) => memory.observe(evidence),
    rules: () => memory.rules(),
  };
}

/** What an ablation can take from the full agent, besides the planner. */
export const PARTS = ["decay", "critic", "retriever", "variety", "response"] as const;
export type Part = (typeof PARTS)[number];

export function fullStateUpdate(population: Population, without?: Part): Learner {
  const memory = new Memory(population, without !== "decay", without !== "critic");
  // Where no recap pays on average, readers do not get lost, and there is nothing to retrieve for.
  const retriever = without === "retriever" || population.recap_above >= 1 ? undefined : new Retriever();
  const variety = without === "variety" ? undefined : new Variety();
  const response = without === "response" ? undefined : new Response();
  return {
    survey: (levels) => variety?.survey(levels),
    value: ({ scene_class }, levels) =>
      memory.value(scene_class, levels) - (variety?.cost(levels) ?? 0) + (response?.worth(levels) ?? 0),
    observe(evidence) {
      // A chapter that came at a bad moment says less against its features than its rating does.
      const lost = (retriever?.observe(evidence) ?? 0) + (variety?.observe(evidence) ?? 0);
      memory.observe(evidence, -lost);
      response?.observe(evidence);
    },
    wantsRecap: retriever && ((levels) => retriever.wantsRecap(levels)),
    question: () => (memory.contested === undefined ? undefined : AXES[memory.contested]),
    rules: () => memory.rules(),
  };
}
