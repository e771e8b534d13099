import type { Population } from "../../schemas/agent-protocol.ts";
import { AXES } from "../../schemas/novels.ts";
import { dot } from "../math/numbers.ts";
import { type Learner, weightsOf } from "./agent.ts";
import { Response } from "./generator.ts";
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

/** One weight an axis, from all feedback alike, for ever. */
export function memoryOnly(population: Population): Learner {
  const memory = new Memory(population);
  return {
    value: ({ scene_class }, levels) => memory.value(scene_class, levels),
    observe: (evidence, foreseen) => memory.observe(evidence, foreseen),
    rules: () => memory.rules(),
  };
}

/** What an ablation can take from the full agent, besides the planner. */
export const PARTS = ["decay", "critic", "retriever", "response"] as const;
export type Part = (typeof PARTS)[number];

export function fullStateUpdate(population: Population, without?: Part): Learner {
  const memory = new Memory(population, without !== "decay", without !== "critic");
  const retriever = without === "retriever" ? undefined : new Retriever();
  const response = without === "response" ? undefined : new Response();
  return {
    value: ({ scene_class }, levels) => memory.value(scene_class, levels) + (response?.worth(levels) ?? 0),
    observe(evidence, foreseen) {
      memory.observe(evidence, foreseen);
      retriever?.observe(evidence);
      response?.observe(evidence);
    },
    wantsRecap: () => retriever?.wantsRecap ?? false,
    question: () => (memory.contested === undefined ? undefined : AXES[memory.contested]),
    rules: () => memory.rules(),
  };
}
