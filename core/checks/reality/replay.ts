// Does the order of learners hold? Each is shown some of a person's novels as if they were chapters, and ranks the rest.

import type { Population } from "../../../schemas/agent-protocol.ts";
import type { Calibration } from "../../../schemas/calibration.ts";
import type { BuiltIn } from "../../agents/agent.ts";
import { AGENTS } from "../../agents/agents.ts";
import { evidenceIn } from "../../agents/evidence.ts";
import { levelsOf, perAxis } from "../../feedback/levels.ts";
import { ratioOf, type Statistic } from "../../math/bootstrap.ts";
import { eventOf } from "../../readers/reader.ts";
import { parameterValues } from "../../readers/rules/parameters.ts";
import { asChapter } from "./as-chapter.ts";
import { pairsOf } from "./differences.ts";
import { type Panel, withValues } from "./panel.ts";
import { type Grouping, knowing } from "./trials.ts";

const RATINGS_SHOWN = 5;

/** The other controls go by the order of chapters, which ratings lack. */
export const REPLAYED = AGENTS.filter(({ name, control }) => !control || name === "no-update");

/** Of the pairs of unseen novels that a person gave different stars, the share that the learner orders as they did. */
export function replay(
  panel: Panel,
  groupOf: Grouping,
  { learner: create, misled }: BuiltIn,
  calibration: Calibration,
): Statistic {
  const population = populationOf(calibration);
  const candidates = panel.books.map(asChapter);
  const levels = panel.books.map(({ features }) => levelsOf(features));
  const shown = misled ? passedOn(panel) : panel;
  const parts = panel.people.map((rated, person): [number, number] => {
    const lessons = knowing(RATINGS_SHOWN, shown.people[person], groupOf);
    let [right, pairs] = [0, 0];
    for (const [trial, { unseen }] of knowing(RATINGS_SHOWN, rated, groupOf).entries()) {
      const learner = create(population, panel.books[rated[0].book].novel.language);
      for (const [at, { book, value }] of lessons[trial].known.entries())
        learner.observe(
          evidenceIn(eventOf({ candidate: candidates[book], turn: at + 1 }, { rating: value }), population),
        );
      const guesses = unseen.map(({ book, value }) => ({
        value,
        guess: learner.value(candidates[book], levels[book]),
      }));
      for (const [a, b] of pairsOf(guesses).filter(([a, b]) => a.value !== b.value)) {
        right += (1 + Math.sign(a.value - b.value) * Math.sign(a.guess - b.guess)) / 2;
        pairs++;
      }
    }
    return pairs > 0 ? [right / pairs, 1] : [0, 0];
  });
  return ratioOf(parts);
}

/** Learners start from the simulated readers' mean taste, for people too. There is nothing to recap. */
function populationOf({ parameters, cold_start, ratings }: Calibration): Population {
  const { taste_weight } = parameterValues(parameters);
  return {
    weights: perAxis((_, axis) => taste_weight * cold_start.mean[axis]),
    spread: perAxis((_, axis) => taste_weight * cold_start.sd[axis]),
    recap_above: 1,
    rating_scores: ratings.scores,
  };
}

/** Each rating goes to the next person who rated that book. */
function passedOn(panel: Panel): Panel {
  const held = new Map(panel.people.flat().map(({ book, value }) => [book, value]));
  return withValues(panel, ({ book, value }) => {
    const theirs = held.get(book) ?? value;
    held.set(book, value);
    return theirs;
  });
}
