// The bounded sample that a model is learned from and measured on.
import { createHash } from "node:crypto";
import * as z from "zod";
import type { Split } from "../../../schemas/common.ts";
import { MAX_TURNS } from "../../../schemas/manifest.ts";
import { LoggedReading, turnsWanted } from "../../../schemas/model.ts";
import { PreferencePair } from "../../../schemas/preference-pairs.ts";
import type { Case } from "../../checks/learned/figures.ts";
import { Failure } from "../../errors.ts";
import { levelsOf } from "../../feedback/levels.ts";
import { CHAPTER_INPUTS } from "../../readers/learned/chapter-inputs.ts";
import { exampleOf } from "../../readers/learned/training/example.ts";

/** One split of a table, always in the same order. */
export type Rows = <T>(table: string, split: Split, schema: z.ZodType<T>) => AsyncIterable<T>;

export type Sample = Record<Split, Case[]>;

const Row = LoggedReading.extend({
  user_id: z.string(),
  novel_id: z.string(),
  may_train: z.boolean().optional(),
});

const { trajectory_id, turn, chosen_features, rejected_features } = PreferencePair.shape;
const Pair = z.object({ trajectory_id, turn, chosen_features, rejected_features });

export async function readSample(rows: Rows, table: string, sampleTurns: number): Promise<Sample> {
  const sample: Sample = { train: [], validation: [], test: [] };
  for (const [split, cases] of Object.entries(sample) as [Split, Case[]][]) {
    let left = turnsWanted(split, sampleTurns);
    for await (const row of rows(table, split, Row)) {
      // Choosing an epoch by a row is learning from it too, so it is left out of every split.
      if (row.may_train === false) continue;
      const example = exampleOf({ ...row, events: row.events.slice(0, MAX_TURNS) });
      cases.push({ ...example, id: row.trajectory_id, user: row.user_id, novel: row.novel_id });
      left -= example.turns;
      if (left <= 0) break;
    }
  }
  if (sample.train.length > 0) return sample;
  throw new Failure("bad_input", `the train split of ${table} has no row that may be learned from`, {
    hint: "It needs more readers. People's rows also need `may_train`.",
  });
}

/** Pairs are in the order of their readings, so the first that is not in the sample ends them. */
export async function addPairs(rows: Rows, train: Case[]): Promise<void> {
  const byId = new Map(train.map((reading) => [reading.id, reading]));
  for await (const pair of rows("preference_pairs", "train", Pair)) {
    const reading = byId.get(pair.trajectory_id);
    if (!reading) break;
    // A pair has only the features of its chapters, whose levels are the first inputs.
    const [chosen, rejected] = [pair.chosen_features, pair.rejected_features].map(levelsOf);
    const difference = CHAPTER_INPUTS.map((_, at) => (chosen[at] ?? 0) - (rejected[at] ?? 0));
    reading.pair = { turn: pair.turn, difference };
  }
}

/** A hash of all the data that the weights depend on. */
export function sampleDigest({ train, validation }: Sample): string {
  const hash = createHash("sha256").update(`${train.length}`);
  for (const { chapters, feedback, labels, stars, pair } of [...train, ...validation]) {
    for (const numbers of [chapters, feedback, labels, stars]) hash.update(numbers);
    hash.update(JSON.stringify(pair ?? null));
  }
  return hash.digest("hex");
}
