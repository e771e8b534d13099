// What a policy would have earned, estimated from the log of another.
import { argMax, dot } from "../../math/numbers.ts";

/** Picks the candidate whose context it scores highest, or with the chance `explore` any of them. */
export type Policy = { weights: number[]; explore: number };

/** A rated turn. A candidate's context begins with its predicted reward. */
export type Logged = { contexts: number[][]; pick: number; propensity: number; reward: number };

export function propensities({ weights, explore }: Policy, contexts: number[][]): number[] {
  const scores = contexts.map((context) => dot(weights, context));
  const best = argMax(scores);
  return scores.map((_, at) => explore / scores.length + (at === best ? 1 - explore : 0));
}

/** Inverse propensity scoring: the mean of this over a log estimates the policy's reward a turn. */
export function ips(policy: Policy, { contexts, pick, propensity, reward }: Logged): number {
  return (propensities(policy, contexts)[pick] / propensity) * reward;
}

/** The same, but only what the prediction missed is reweighted, so it varies less. */
export function doublyRobust(policy: Policy, turn: Logged): number {
  const predicted = turn.contexts.map(([reward]) => reward);
  const missed = ips(policy, { ...turn, reward: turn.reward - predicted[turn.pick] });
  return dot(propensities(policy, turn.contexts), predicted) + missed;
}
