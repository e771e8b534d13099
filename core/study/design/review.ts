// What a review card proposes. It rests on all of a reader's answers, and so tells nothing of any one agent.
import type { Rule } from "../../../schemas/agent-protocol.ts";
import { STANCES } from "../../../schemas/feedback.ts";
import { AXES } from "../../../schemas/novels.ts";
import type { Proposal, Step } from "../../../schemas/pilot.ts";
import { levelsOf } from "../../feedback/levels.ts";
import { knownOf, memoryOf, turnsIn } from "./agents.ts";
import { differenceOf, signOf } from "./pairs.ts";
import type { Shelf } from "./shelf.ts";

/** In deviations: a chapter or a pair says something of an axis if it is this marked. */
const MARKED = 0.5;
const LEAST_EVIDENCE = 2;

/** The strongest taste that has evidence to show. One that has had a card, or is `known` to the library, is left out. */
export function proposalFor(shelf: Shelf, steps: Step[], known: Rule[]): Proposal | undefined {
  const turns = turnsIn(steps);
  const weights = memoryOf(knownOf(shelf, steps), turns).weights("quiet");
  const settled = [...known, ...steps.flatMap((step) => (step.kind === "review" ? step.proposal.rule : []))];
  const proposals = [...AXES.keys()]
    .sort((a, b) => Math.abs(weights[b]) - Math.abs(weights[a]))
    .map((axis): Proposal => {
      const sign = Math.sign(weights[axis]);
      const pairs = steps.filter(
        (step) =>
          step.kind === "pair" &&
          sign * signOf(step) * differenceOf(shelf, step.passages).weights[axis] >= MARKED,
      );
      const bearsOut = turns.flatMap(({ chapter, answer }, at) => {
        const tags: string[] = answer?.tags ?? [];
        const isTagged = STANCES.some(
          (stance) => stance.axis === axis && stance.sign === sign && tags.includes(stance.tag),
        );
        const liking = Math.sign((answer?.rating ?? 3) - 3);
        return isTagged || sign * liking * levelsOf(chapter.content_features)[axis] >= MARKED ? [at + 1] : [];
      });
      return {
        rule: { axis: AXES[axis], direction: sign > 0 ? "more" : "less" },
        pairs: pairs.length,
        turns: bearsOut,
      };
    });
  return proposals.find(
    ({ rule, pairs, turns }) =>
      pairs + turns.length >= LEAST_EVIDENCE &&
      !settled.some(({ axis, direction }) => axis === rule.axis && direction === rule.direction),
  );
}
