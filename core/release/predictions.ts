// Scores a file of predicted updates against a release's gold.
import * as z from "zod";
import { Split } from "../../schemas/common.ts";
import { Prediction, ScoredUpdate } from "../../schemas/predictions.ts";
import { StateUpdateExample } from "../../schemas/state-updates.ts";
import { Failure } from "../errors.ts";
import { headOf } from "../io/formats/chunks.ts";
import { statedEncoding, toUtf8, UTF8 } from "../io/formats/encodings.ts";
import type { Chunks } from "../io/store/store.ts";
import { cellsOf, Lookup } from "../model/evaluation/label-baselines.ts";
import {
  FACET_NAMES,
  type Facet,
  type FacetScore,
  FacetScorer,
  labelsOf,
} from "../model/evaluation/label-scores.ts";
import type { Release } from "./read/open.ts";
import { numberedLines, readRows, tryRow } from "./read/rows.ts";

const MAX_BAD_LINES = 20;

/** Only an example's last turn is needed, and checking the rest would take most of the time. */
const Example = z.object({
  example_id: z.string(),
  history: z
    .array(z.unknown())
    .transform((events) => events.slice(-1))
    .pipe(StateUpdateExample.shape.history),
  gold_agent_state_update: z.array(ScoredUpdate),
  weight: z.number(),
});

export const PREDICTORS = ["predictions", "majority", "this_turn_only"] as const;

export type Scores = {
  splits: Split[];
  /** The splits that the baselines were fitted on. */
  fitted_on: Split[];
  examples: number;
  missing_ids: string[];
  unknown_ids: string[];
  scores: Record<(typeof PREDICTORS)[number], Record<Facet, FacetScore>>;
};

export async function readPredictions(
  open: () => Chunks,
  file: string,
): Promise<Map<string, ScoredUpdate[]>> {
  const encoding = statedEncoding(await headOf(open(), 1 << 16)) ?? UTF8;
  const predictions = new Map<string, ScoredUpdate[]>();
  const faults: { line: number; message: string }[] = [];
  for await (const { text, number } of numberedLines(toUtf8(open(), encoding))) {
    if (text.trim() === "") continue;
    const { row, fault = "" } = tryRow(text, Prediction);
    if (row && !predictions.has(row.example_id)) predictions.set(row.example_id, row.updates);
    else faults.push({ line: number, message: row ? `${row.example_id} is predicted a second time` : fault });
    if (faults.length === MAX_BAD_LINES) break;
  }
  if (faults.length === 0) return predictions;
  const hint =
    'Each line is {"example_id": "…", "updates": [{"target", "operation", "scope"}]}; [] is no update.';
  throw new Failure(
    faults.map((fault, i) => ({ code: "bad_input", file, ...fault, hint: i === 0 ? hint : undefined })),
  );
}

/** With no `asked` split, those splits are scored in which anything is predicted. */
export async function scorePredictions(
  release: Release,
  predictions: Map<string, ScoredUpdate[]>,
  asked?: Split | "all",
): Promise<Scores> {
  const held = Split.options.filter((split) =>
    release.held.some((file) => file.table === "state_updates" && file.split === split),
  );
  const splits = await splitsToScore(release, predictions, held, asked);
  const fitted_on = held.includes("train") ? (["train"] as Split[]) : splits;
  const lookups = byFacet(() => new Lookup());
  for await (const { history, gold_agent_state_update } of examplesOf(release, fitted_on)) {
    const cells = cellsOf(history[0]);
    for (const facet of FACET_NAMES) lookups[facet].learn(cells, labelsOf(gold_agent_state_update, facet));
  }

  const scorers = PREDICTORS.map(() => byFacet(() => new FacetScorer()));
  const unknown = new Set(predictions.keys());
  const missing_ids: string[] = [];
  let examples = 0;
  for await (const { example_id, history, gold_agent_state_update, weight } of examplesOf(release, splits)) {
    examples++;
    const [updates, cells] = [predictions.get(example_id), cellsOf(history[0])];
    if (!unknown.delete(example_id)) missing_ids.push(example_id);
    for (const facet of FACET_NAMES) {
      const lookup = lookups[facet];
      const guesses = [
        updates ? labelsOf(updates, facet) : [],
        lookup.predict(cells.slice(-1)),
        lookup.predict(cells),
      ];
      for (const [i, guess] of guesses.entries())
        scorers[i][facet].add(labelsOf(gold_agent_state_update, facet), guess, weight);
    }
  }
  if (missing_ids.length === examples) {
    throw new Failure(
      "bad_input",
      `none of the ${predictions.size} predicted ids is an example of ${release.name}${asked ? `'s ${asked} split` : ""}`,
      {
        hint: "Use the example_id of rows of its state_updates table.",
      },
    );
  }
  const scores = Object.fromEntries(
    PREDICTORS.map((name, i) => [name, byFacet((facet) => scorers[i][facet].read())]),
  );
  return {
    splits,
    fitted_on,
    examples,
    missing_ids,
    unknown_ids: [...unknown],
    scores: scores as Scores["scores"],
  };
}

async function splitsToScore(
  release: Release,
  predictions: Map<string, unknown>,
  held: Split[],
  asked?: Split | "all",
): Promise<Split[]> {
  if (asked || held.length === 0) return asked && asked !== "all" ? [asked] : Split.options;
  const splits: Split[] = [];
  for (const split of held) {
    for await (const { example_id } of readRows(
      release,
      "state_updates",
      Example.pick({ example_id: true }),
      split,
    )) {
      if (!predictions.has(example_id)) continue;
      splits.push(split);
      break;
    }
  }
  return splits;
}

async function* examplesOf(release: Release, splits: Split[]): AsyncGenerator<z.infer<typeof Example>> {
  for (const split of splits) yield* readRows(release, "state_updates", Example, split);
}

function byFacet<T>(make: (facet: Facet) => T): Record<Facet, T> {
  return Object.fromEntries(FACET_NAMES.map((facet) => [facet, make(facet)])) as Record<Facet, T>;
}
