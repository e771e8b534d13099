// A file of predictions, and the splits that it is scored on.
import * as z from "zod";
import { Split } from "../../../schemas/common.ts";
import { PairPrediction, TurnPrediction, UpdatePrediction } from "../../../schemas/predictions.ts";
import { Failure } from "../../errors.ts";
import type { Chunks } from "../../io/store/store.ts";
import type { Release } from "../read/open.ts";
import { describeIssue } from "../read/public-manifest.ts";
import { filledLines, readRows, tryRow } from "../read/rows.ts";

const BAD_LINES_NAMED = 20;
const AnyObject = z.looseObject({});

const HINT =
  'Each line is {"example_id", "updates": [{"target", "operation", "scope", …}]}, with [] for no update; ' +
  '{"trajectory_id", "turn", "rating", "continue_next", "dwell_time_sec"}; or {"pair_id", "chosen"}.';

/** Each by the id of what it predicts. */
export type Predictions = {
  updates: Map<string, UpdatePrediction>;
  turns: Map<string, TurnPrediction>;
  pairs: Map<string, PairPrediction>;
};

export function turnId({ trajectory_id, turn }: { trajectory_id: string; turn: number }): string {
  return `${trajectory_id} turn ${turn}`;
}

/** How many lines could not be used, and why for the first few. */
export type BadLines = { count: number; first: { line: number; message: string }[] };

/** A bad line predicts nothing, so its example is scored as a missing one. Only a file without a good line fails. */
export async function readPredictions(
  open: () => Chunks,
  file: string,
): Promise<Predictions & { bad: BadLines }> {
  const predictions: Predictions = { updates: new Map(), turns: new Map(), pairs: new Map() };
  const bad: BadLines = { count: 0, first: [] };
  const seen = new Set<string>();
  for await (const { text, number } of filledLines(open)) {
    const { row, fault } = tryRow(text, AnyObject);
    const message = row ? take(row, predictions, seen) : fault;
    if (message && ++bad.count <= BAD_LINES_NAMED) bad.first.push({ line: number, message });
  }
  if (Object.values(predictions).some(({ size }) => size > 0)) return { ...predictions, bad };
  if (bad.count === 0) throw new Failure("bad_input", "it holds no predictions", { file });
  throw new Failure(
    bad.first.map((fault, i) => ({ code: "bad_input", file, ...fault, hint: i === 0 ? HINT : undefined })),
  );
}

/** Gives what is wrong with the line, if anything. */
function take(
  row: Record<string, unknown>,
  { updates, turns, pairs }: Predictions,
  seen: Set<string>,
): string | undefined {
  function put<T>(into: Map<string, T>, schema: z.ZodType<T>, idOf: (line: T) => string): string | undefined {
    const { data, error } = schema.safeParse(row);
    if (error) return describeIssue(error.issues[0]);
    const id = idOf(data);
    if (seen.has(id)) {
      into.delete(id);
      return `${id} is predicted a second time, so neither counts`;
    }
    seen.add(id);
    into.set(id, data);
  }
  if ("pair_id" in row) return put(pairs, PairPrediction, ({ pair_id }) => pair_id);
  if ("trajectory_id" in row && !("example_id" in row)) return put(turns, TurnPrediction, turnId);
  return put(updates, UpdatePrediction, ({ example_id }) => example_id);
}

/** Real people's rows have ids of their own, and are never scored together with simulated ones. */
export function tableOf(release: Release, ids: Set<string>, simulated: string, real: string): string {
  const human = [...ids].filter((id) => id.startsWith("h_")).length;
  if (human > 0 && human < ids.size) {
    throw new Failure("bad_input", "the predictions are for both real and simulated readers", {
      hint: "Score each in a file of its own.",
    });
  }
  const table = human > 0 ? real : simulated;
  if (release.manifest.files.some((file) => file.table === table)) return table;
  throw new Failure("not_found", `${release.name} has no ${table} table`, { hint: "Leave out --table." });
}

/** What every kind of score says first. */
export type Coverage = { splits: Split[]; missing_ids: string[]; unknown_ids: string[] };

/** With no `asked` split, those in which any row's `field` is among `ids`. It fails if there are none. */
export async function splitsToScore(
  release: Release,
  [table, field]: [string, string],
  ids: Set<string>,
  asked?: Split | "all",
): Promise<Split[]> {
  const held = heldSplits(release, table);
  const wanted = asked === "all" || held.length === 0 ? Split.options : asked ? [asked] : held;
  const found: Split[] = [];
  for (const split of wanted) {
    for await (const row of readRows(release, table, z.object({ [field]: z.string() }), split)) {
      if (!ids.has(row[field])) continue;
      found.push(split);
      break;
    }
  }
  if (found.length > 0) return asked ? wanted : found;
  const where = `${release.name}${asked ? `'s ${asked} split` : ""}`;
  throw new Failure("bad_input", `none of the ${ids.size} predicted ids is an example of ${where}`, {
    hint: `Use the ${field} of rows of its ${table} table. Each version of a data set has ids of its own.`,
  });
}

/** Baselines are fitted on train, or in a copy without it on the rows that are scored. */
export function splitsToFit(release: Release, table: string, scored: Split[]): Split[] {
  return heldSplits(release, table).includes("train") ? ["train"] : scored;
}

export async function* rowsIn<T>(
  release: Release,
  table: string,
  schema: z.ZodType<T>,
  splits: Split[],
): AsyncGenerator<T> {
  for (const split of splits) yield* readRows(release, table, schema, split);
}

export function heldSplits({ held }: Release, table: string): Split[] {
  return Split.options.filter((split) => held.some((file) => file.table === table && file.split === split));
}
