import type { Answer, Candidate, Offer, Population, Rule } from "../../schemas/agent-protocol.ts";
import type { Language } from "../../schemas/common.ts";
import type { ObservedEvent } from "../../schemas/feedback.ts";
import { AXES } from "../../schemas/novels.ts";
import type { Awaitable } from "../awaitable.ts";
import { levelsOf } from "../feedback/levels.ts";
import { argMax } from "../math/numbers.ts";
import { type Evidence, evidenceIn } from "./evidence.ts";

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
  value(candidate: Candidate, levels: number[]): number;
  /** `foreseen` is the part of the chapter's utility that the planner puts down to something other than taste. */
  observe(evidence: Evidence, foreseen?: number): void;
  /** A recap that the planner, or else the population's rule, would not have given. */
  wantsRecap?(): boolean;
  question?(): Answer["ask"];
  rules?(): Rule[];
};

/** What the planner makes of a candidate. */
export type Plan = {
  recap: boolean;
  /** Its utility on this turn, tastes aside. */
  foreseen: number;
  /** That, and what it does to later turns. */
  value: number;
};

/** The part of an agent that reads no feedback. core/loop/planner.ts makes one. */
export type Planner = {
  plan(offer: Offer, levels: number[][]): Plan[];
  observe(chapter: Candidate & { turn: number }, levels: number[], recap: boolean): void;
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
export function assemble(population: Population, learner: Learner, planner?: Planner): Chooser {
  let last = { recap: false, foreseen: 0 };
  return {
    choose(offer) {
      const { candidates } = offer;
      const levels = candidates.map(({ content_features }) => levelsOf(content_features));
      const plans = planner?.plan(offer, levels);
      const values = candidates.map(
        (candidate, at) => learner.value(candidate, levels[at]) + (plans?.[at].value ?? 0),
      );
      const best = argMax(values);
      const { chapter_id, content_features } = candidates[best];
      const usual = plans?.[best].recap ?? content_features.continuity_risk > population.recap_above;
      last = { recap: usual || Boolean(learner.wantsRecap?.()), foreseen: plans?.[best].foreseen ?? 0 };
      return { chapter_id, recap: last.recap, ask: learner.question?.(), rules: learner.rules?.() };
    },
    observe(event) {
      const evidence = evidenceIn(event, population);
      learner.observe(evidence, last.foreseen);
      planner?.observe(event, evidence.levels, last.recap);
    },
  };
}
