// What a study's readers say of its agents.
import { sampleStandardDeviation } from "simple-statistics";
import type { Estimate } from "../../../schemas/leaderboard.ts";
import { LEAST_PEOPLE } from "../../../schemas/personal.ts";
import { CHECK_RATING, type Course, type PilotAgent } from "../../../schemas/pilot.ts";
import { average, tenThousandths } from "../../math/numbers.ts";
import { turnsIn } from "./agents.ts";
import { contrastsOf } from "./flow.ts";
import { signOf } from "./pairs.ts";

export const EVEN = 0.5;
/** The normal quantiles of a two-sided 5% test and of 80% power, added. */
export const DEVIATIONS = 1.96 + 0.8416;

/** Undefined until they have answered it. */
export function passedCheck({ steps }: Course): boolean | undefined {
  const answer = steps.find((step) => step.kind === "check")?.answer;
  return answer && answer.rating === CHECK_RATING;
}

/** For each reader who chose between the two: the share of those choices that `agent` won. No preference is a half. */
export function sharesOf([agent, over]: PilotAgent[], courses: Course[]): number[] {
  return courses.flatMap(({ order, steps }) => {
    const wins = steps.flatMap((step) => {
      if (step.kind !== "pair" || !step.by || !step.answer || step.answer.choice === "skip") return [];
      const sides = step.by.map((reading) => order[reading]);
      if (!sides.includes(agent) || !sides.includes(over)) return [];
      return EVEN + (sides[0] === agent ? EVEN : -EVEN) * signOf(step);
    });
    return wins.length > 0 ? average(wins) : [];
  });
}

/** For each reader who rated every agent: their mean rating of each, less the mean of those. */
export function scoresOf(agents: PilotAgent[], courses: Course[]): number[][] {
  return courses.flatMap(({ order, steps }) => {
    const means = agents.map((agent) =>
      average(turnsIn(steps, order.indexOf(agent)).flatMap(({ answer }) => answer?.rating ?? [])),
    );
    return means.some(Number.isNaN) ? [] : [means.map((mean) => mean - average(means))];
  });
}

/** The mean over readers, with Student's 95% interval. Under ten readers there is no figure. */
export function meanOf(values: number[]): Estimate {
  if (values.length < LEAST_PEOPLE) return { value: null, interval: null };
  const [mean, freedom] = [average(values), values.length - 1];
  // The Cornish-Fisher series for t, which is within 0.005 from ten readers on.
  const t = 1.96 + 2.372 / freedom + 2.823 / freedom ** 2;
  const margin = (t * sampleStandardDeviation(values)) / Math.sqrt(values.length);
  return { value: tenThousandths(mean), interval: [mean - margin, mean + margin].map(tenThousandths) };
}

export type Verdict = "too few" | "open" | "better" | "worse";

export function verdictOf({ interval }: Estimate): Verdict {
  if (!interval) return "too few";
  return interval[0] > EVEN ? "better" : interval[1] < EVEN ? "worse" : "open";
}

/** For 80% power, if people are as these were. Null where there is no difference to find. */
export function peopleNeeded(shares: number[]): number | null {
  const lead = Math.abs(average(shares) - EVEN);
  if (lead < 1e-9) return null;
  // The 2 allows for the spread being estimated too.
  return Math.max(LEAST_PEOPLE, Math.ceil(((DEVIATIONS * sampleStandardDeviation(shares)) / lead) ** 2) + 2);
}

export type Comparison = {
  agent: PilotAgent;
  over: PilotAgent;
  readers: number;
  /** Of the direct choices between the two, those that `agent` won. */
  share: Estimate;
  verdict: Verdict;
  /** While it is open: about how many more readers would settle it. Null if no number would. */
  more_readers: number | null;
  simulator: number | null;
};

export type Results = {
  /** Those who are in no figure. */
  left_out: number;
  /** Of them, those who rushed. The others failed the attention check. */
  rushed: number;
  comparisons: Comparison[];
  /** Whether each comparison leans as it does among simulated readers. Null while one lacks a figure. */
  same_order: boolean | null;
  /** Those who have rated every agent. */
  readers: number;
  /** A reader's mean rating of an agent, less their mean over the agents. */
  agents: { agent: PilotAgent; stars: Estimate }[];
};

/** `forecast` gives simulated readers' courses, and is asked only once there is a figure to set them beside. */
export function resultsOf(
  agents: PilotAgent[],
  everyone: Course[],
  forecast: () => Course[],
  rushed: Course[] = [],
): Results {
  const attentive = everyone.filter((course) => passedCheck(course) !== false);
  const courses = attentive.filter((course) => !rushed.includes(course));
  const comparisons = contrastsOf(agents).map(([agent, over]): Comparison => {
    const shares = sharesOf([agent, over], courses);
    const share = meanOf(shares);
    const verdict = verdictOf(share);
    const needed = verdict === "open" ? peopleNeeded(shares) : null;
    const simulator = share.value === null ? null : meanOf(sharesOf([agent, over], forecast())).value;
    const more_readers = needed && Math.max(1, needed - shares.length);
    return { agent, over, readers: shares.length, share, verdict, more_readers, simulator };
  });
  const leanings = comparisons.map(({ share: { value }, simulator }) =>
    value === null || simulator === null ? null : Math.sign(value - EVEN) === Math.sign(simulator - EVEN),
  );
  const scores = scoresOf(agents, courses);
  return {
    left_out: everyone.length - courses.length,
    rushed: attentive.length - courses.length,
    comparisons,
    same_order: leanings.includes(null) ? null : !leanings.includes(false),
    readers: scores.length,
    agents: agents.map((agent, at) => ({ agent, stars: meanOf(scores.map((own) => own[at])) })),
  };
}
