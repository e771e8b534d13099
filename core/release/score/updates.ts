// Scores predicted updates against a release's gold.
import * as z from "zod";
import type { Split } from "../../../schemas/common.ts";
import { HumanExample } from "../../../schemas/human-rows.ts";
import type { Estimate } from "../../../schemas/leaderboard.ts";
import { ScoredUpdate } from "../../../schemas/predictions.ts";
import { Failure } from "../../errors.ts";
import { cellsOf, Lookup } from "../../labels/scoring/label-baselines.ts";
import {
  FACET_NAMES,
  type Facet,
  type FacetScore,
  FacetScorer,
  labelsOf,
  predictedLabels,
  updatesIn,
} from "../../labels/scoring/label-scores.ts";
import type { Release } from "../read/open.ts";
import { effectsIn, lackedForEffect } from "./effects.ts";
import {
  type Coverage,
  type Predictions,
  rowsIn,
  splitsToFit,
  splitsToScore,
  tableOf,
} from "./predictions.ts";

/** Only an example's last turn is needed, and checking the rest would take most of the time. */
const Example = z.looseObject({
  example_id: z.string(),
  history: z
    .array(z.unknown())
    .transform((events) => events.slice(-1))
    .pipe(HumanExample.shape.history),
  gold_agent_state_update: z.array(ScoredUpdate),
  weight: z.number(),
});

export const PREDICTORS = ["predictions", "majority", "this_turn_only"] as const;

/** The baselines learn "the thread of this turn's hook", since a name does not carry over to another novel. */
const THE_HOOK = "\t{hook}";

export type UpdateScores = Coverage & {
  /** The headline: 0 for no update and 1 for gold. `unmeasured` says why it has no value. */
  effect: Estimate & { unmeasured?: string };
  effects?: Record<Predictor, Estimate>;
  /** The whole of every update must be right. */
  exact: Pick<FacetScore, "accuracy" | "macro_f1">;
  table: string;
  /** The splits that the baselines were fitted on. */
  fitted_on: Split[];
  examples: number;
  scores: Record<Predictor, Record<Facet, FacetScore>>;
};
type Predictor = (typeof PREDICTORS)[number];

export async function scoreUpdates(
  release: Release,
  predictions: Predictions["updates"],
  named: string,
  asked?: Split | "all",
  only?: Set<string>,
): Promise<UpdateScores> {
  const table = tableOf(release, new Set(predictions.keys()), named, "human_state_updates");
  const unknown = new Set(predictions.keys());
  const splits = await splitsToScore(release, [table, "example_id"], unknown, asked);
  const fitted_on = splitsToFit(release, table, splits);
  const lookups = byFacet(() => new Lookup());
  for await (const { history, gold_agent_state_update } of rowsIn(release, table, Example, fitted_on)) {
    const [cells, { thread }] = [cellsOf(history[0]), history[0].hook];
    for (const facet of FACET_NAMES) {
      const labels = labelsOf(gold_agent_state_update, facet);
      lookups[facet].learn(
        cells,
        thread ? labels.map((label) => label.replace(`\t${thread}`, THE_HOOK)) : labels,
      );
    }
  }

  const scorers = PREDICTORS.map(() => byFacet(() => new FacetScorer()));
  const obstacle = obstacleToEffect(release, table, splits);
  const effects = obstacle ? undefined : await effectsIn(release, splits);
  const missing_ids: string[] = [];
  let examples = 0;
  for await (const example of rowsIn(release, table, Example, splits)) {
    const { example_id, history, gold_agent_state_update: gold, weight } = example;
    if (only && !only.has(example_id)) {
      unknown.delete(example_id);
      continue;
    }
    examples++;
    const [updates, cells] = [predictions.get(example_id)?.updates, cellsOf(history[0])];
    if (!unknown.delete(example_id)) missing_ids.push(example_id);
    for (const facet of FACET_NAMES) {
      const lookUp = (cells: string[]): string[] =>
        lookups[facet]
          .predict(cells)
          .map((label) => label.replace(THE_HOOK, () => `\t${history[0].hook.thread}`));
      const guesses = [
        updates ? predictedLabels(updates, facet, gold) : [],
        lookUp(cells.slice(-1)),
        lookUp(cells),
      ];
      for (const [i, guess] of guesses.entries()) scorers[i][facet].add(labelsOf(gold, facet), guess, weight);
      if (facet === "exact") effects?.add(example, gold, [updates ?? [], ...guesses.slice(1).map(updatesIn)]);
    }
  }
  if (examples === 0) throw new Failure("bad_input", `--only lists no example of ${release.name}'s ${table}`);
  const scores = Object.fromEntries(
    PREDICTORS.map((name, i) => [name, byFacet((facet) => scorers[i][facet].read())]),
  ) as UpdateScores["scores"];
  const { accuracy, macro_f1 } = scores.predictions.exact;
  const gains = effects?.read();
  const { value = null, interval = null } = gains?.[0] ?? {};
  const unmeasured =
    obstacle ?? (value === null ? "the examples are too few to tell gold's own gain from none" : undefined);
  return {
    effect: { value, interval, unmeasured },
    effects:
      gains && (Object.fromEntries(PREDICTORS.map((name, i) => [name, gains[i]])) as UpdateScores["effects"]),
    exact: { accuracy, macro_f1 },
    table,
    splits,
    fitted_on,
    examples,
    missing_ids,
    unknown_ids: [...unknown],
    scores,
  };
}

function obstacleToEffect(release: Release, table: string, splits: Split[]): string | undefined {
  if (table === "human_state_updates") return "people's true tastes are not known";
  const lacked = lackedForEffect(release, splits);
  return lacked.length > 0 ? `this partial copy needs more of ${lacked.join(", ")}` : undefined;
}

function byFacet<T>(make: (facet: Facet) => T): Record<Facet, T> {
  return Object.fromEntries(FACET_NAMES.map((facet) => [facet, make(facet)])) as Record<Facet, T>;
}
