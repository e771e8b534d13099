// Each agent's result among a study's readers, beside the simulator's.
import type { Estimate } from "../../../schemas/leaderboard.ts";
import type { Course, PilotAgent } from "../../../schemas/pilot.ts";
import { Bootstrap, ratioOf } from "../../math/bootstrap.ts";
import { average } from "../../math/numbers.ts";
import { kendallTau } from "../../math/statistics.ts";
import { turnsIn } from "./agents.ts";

/** For each reader who rated every agent: their mean rating of each, less the mean of those. */
export function scoresOf(agents: PilotAgent[], courses: Course[]): number[][] {
  return courses.flatMap(({ order, steps }) => {
    const means = agents.map((agent) =>
      average(turnsIn(steps, order.indexOf(agent)).flatMap(({ answer }) => answer?.rating ?? [])),
    );
    return means.some(Number.isNaN) ? [] : [means.map((mean) => mean - average(means))];
  });
}

export function meansOf(scores: number[][]): number[] {
  return (scores[0] ?? []).map((_, agent) => average(scores.map((own) => own[agent])));
}

export function starsOf(agents: PilotAgent[], scores: number[][]): Estimate[] {
  const bootstrap = new Bootstrap(scores.length);
  return agents.map((_, agent) => bootstrap.estimate(ratioOf(scores.map((own) => [own[agent], 1]))));
}

export type Agreement = { tau: Estimate; verdict: "too few" | "open" | "agrees" | "disagrees" };

/** Readers are resampled, and the simulator's order stays. Under ten readers there is no figure. */
export function agreementOf(scores: number[][], simulated: number[]): Agreement {
  const means = simulated.map((_, agent) => ratioOf(scores.map((own) => [own[agent], 1])));
  const tau = new Bootstrap(scores.length).estimate({
    basedOn: scores.length,
    at: (weights) =>
      kendallTau(
        means.map(({ at }) => at(weights)),
        simulated,
      ),
  });
  if (!tau.interval) return { tau, verdict: "too few" };
  const [low, high] = tau.interval;
  return { tau, verdict: low > 0 ? "agrees" : high < 0 ? "disagrees" : "open" };
}
