import type { Answer, Candidate, Offer, Population, Rule, Start } from "../../schemas/agent-protocol.ts";
import type { Language } from "../../schemas/common.ts";
import type { ObservedEvent } from "../../schemas/feedback.ts";
import { AXES } from "../../schemas/novels.ts";
import type { Awaitable } from "../awaitable.ts";
import { levelsOf } from "../feedback/levels.ts";
import { argMax } from "../math/numbers.ts";
import { type Evidence, evidenceIn } from "./evidence.ts";
import { Planner } from "./planner.ts";

/** One agent with one reader. It is given observations and nothing else, and answers with an `A`. */
export type Agent<A> = { observe(event: ObservedEvent): void } & (
  | { choose(offer: Offer): Awaitable<A> }
  | { write(offer: Offer): Awaitable<A> }
);

/** An agent that answers with a chapter's id, and never waits. */
export type Chooser = { choose(offer: Offer): Answer; observe(event: ObservedEvent): void };

/** The answer of an agent that writes. */
export type Passage = { text: string };

/** The part of an agent that knows about the reader. `levels` are a chapter's features, in deviations. */
export type Learner = {
  /** Is shown every candidate before any is valued. */
  survey?(levels: number[]): void;
  value(candidate: Candidate, levels: number[]): number;
  observe(evidence: Evidence): void;
  /** Without this, the population's rule decides. */
  wantsRecap?(levels: number[]): boolean;
  question?(): Answer["ask"];
  rules?(): Rule[];
};

/** An entry in the list of agents. */
export type BuiltIn = {
  name: string;
  learner(population: Population, language: Language): Learner;
  /** Its rows on the leaderboard: without the planner, with it, or by default both. */
  planners?: boolean[];
  /** It ignores feedback. The study tells it nothing of the reader. */
  control?: true;
  /** It is shown another person's feedback on the chapters that it picks. */
  misled?: true;
};

export function weightsOf({ weights }: Population): number[] {
  return AXES.map((axis) => weights[axis]);
}

/** A built-in agent chooses the candidate that its learner and its planner value most. */
export function assemble(
  start: Pick<Start, "turns" | "population">,
  learner: Learner,
  withPlanner: boolean,
): Chooser {
  const planner = withPlanner ? new Planner(start.turns) : undefined;
  return {
    choose({ turn, candidates }) {
      planner?.survey(candidates);
      const levels = candidates.map(({ content_features }) => levelsOf(content_features));
      for (const one of levels) learner.survey?.(one);
      const values = candidates.map((c, i) => learner.value(c, levels[i]) + (planner?.value(c, turn) ?? 0));
      const best = argMax(values);
      const pick = candidates[best];
      const usualRecap = pick.content_features.continuity_risk > start.population.recap_above;
      const recap = learner.wantsRecap?.(levels[best]) ?? usualRecap;
      return { chapter_id: pick.chapter_id, recap, ask: learner.question?.(), rules: learner.rules?.() };
    },
    observe(event) {
      learner.observe(evidenceIn(event, start.population));
      planner?.observe(event);
    },
  };
}
