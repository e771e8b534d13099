// The agents of the leaderboard, the learned reader's loop, the reality check and the study.
import type { BuiltIn } from "./agent.ts";
import { cipherStyle } from "./cipher-style.ts";
import { fullStateUpdate, memoryOnly, noUpdate, random } from "./learners.ts";

export const AGENTS: BuiltIn[] = [
  { name: "random", learner: random, planners: [false], control: true },
  { name: "no-update", learner: noUpdate, planners: [false], control: true },
  { name: "feedback-blind", learner: noUpdate, planners: [true], control: true },
  { name: "placebo", learner: (population) => fullStateUpdate(population), misled: true },
  { name: "memory-only", learner: memoryOnly },
  { name: "cipher-style", learner: cipherStyle },
  { name: "full-state-update", learner: (population) => fullStateUpdate(population) },
];
