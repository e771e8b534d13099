// Removes cached results: those under processed/ and derived/, in the store and in each personal source's folder.

import type { Request } from "../../schemas/request.ts";
import { keys } from "../io/store/layout.ts";
import { inParallel, listAll } from "../io/store/objects.ts";
import type { Entry, Store } from "../io/store/store.ts";
import { sumOf } from "../math/numbers.ts";
import { personalSources } from "../personal/copies.ts";
import { STAGES } from "../stages/stages.ts";
import { readRecords } from "./records.ts";
import { findRequest, type RunSource, runIds, runState } from "./state.ts";

/** A command that is not a build, such as `sign`, has no run to show that it is still writing. */
const SCRATCH_AGE_MS = 60_000;

/** A store may be a folder that holds other things too, so only names that a build gives are touched. */
const RESULT_FOLDER = /^[0-9a-f]{64}\/$/;
const SCRATCH_FILE = /^[0-9a-f-]{36}\.unfinished$/;

export type Collection = {
  kept_runs: string[];
  running_runs: string[];
  /** Stages that were left alone, because a running build may yet reuse any of their results. */
  skipped_stages: string[];
  removed_results: number;
  removed_bytes: number;
};

export type GcOptions = { keep: number; dryRun: boolean };

export async function collectGarbage(source: RunSource, { keep, dryRun }: GcOptions): Promise<Collection> {
  const { store } = source;
  const known = await runIds(store);
  const { kept, running } = await chooseRuns(source, known, keep);
  const personal = await personalSources(store);
  const skipped: string[] = [];
  const garbage: Entry[][] = [];
  const discard = async (results: Entry[][]): Promise<void> => {
    garbage.push(...results);
    if (!dryRun) await inParallel(results, (entries) => removeResult(store, entries));
  };

  for (const stage of STAGES) {
    const passed = await inParallel(running, (run) => store.size(keys.collected(run, stage.name)));
    const listed = await inParallel([undefined, ...(stage.personal ? personal : [])], (source) =>
      resultsUnder(store, keys.home(source) + keys.stageResults(stage)),
    );
    const results = new Map(listed.flatMap((folders) => [...folders]));
    for (const { run } of kept) {
      for (const { folder } of await readRecords(store, run, stage.name)) results.delete(folder);
    }
    const begunSince = (await runIds(store)).some((run) => !known.includes(run));
    if (begunSince || passed.includes(undefined)) skipped.push(stage.name);
    else await discard([...results.values()]);
  }

  if (skipped.length === 0) await discard(await leftovers(store, kept));
  return {
    kept_runs: kept.map(({ run }) => run),
    running_runs: running,
    skipped_stages: skipped,
    removed_results: garbage.length,
    removed_bytes: sumOf(garbage.flat(), ({ bytes }) => bytes),
  };
}

/** Of each data set: running builds, the latest that succeeded, and the later ones that a retry would finish. */
async function chooseRuns(
  source: RunSource,
  newestFirst: string[],
  keep: number,
): Promise<{ kept: Request[]; running: string[] }> {
  const runs = await inParallel(newestFirst, async (run) => {
    const request = await findRequest(source.store, run);
    return request ? [{ request, state: await runState(source, request) }] : [];
  });
  const succeeded = new Map<string, number>();
  const kept = runs.flat().filter(({ request: { manifest }, state }) => {
    const later = succeeded.get(manifest.dataset) ?? 0;
    if (state !== "succeeded") return state === "running" || later === 0;
    succeeded.set(manifest.dataset, later + 1);
    return later < keep;
  });
  return {
    kept: kept.map(({ request }) => request),
    running: kept.filter(({ state }) => state === "running").map(({ request }) => request.run),
  };
}

/** The objects under a prefix, by the folder directly under it. */
async function resultsUnder(store: Store, prefix: string): Promise<Map<string, Entry[]>> {
  const results = new Map<string, Entry[]>();
  for await (const entry of store.list(prefix)) {
    const folder = entry.key.slice(0, entry.key.indexOf("/", prefix.length) + 1);
    if (!RESULT_FOLDER.test(folder.slice(prefix.length))) continue;
    if (!results.get(folder)?.push(entry)) results.set(folder, [entry]);
  }
  return results;
}

/** Pieces of downloads that no kept build would resume, and what killed writes left behind. */
async function leftovers(store: Store, kept: Request[]): Promise<Entry[][]> {
  const staged = await resultsUnder(store, keys.staging);
  for (const { sha256 } of kept.flatMap(({ files }) => files)) staged.delete(keys.staged(sha256));
  const scratch = await listAll(store, keys.scratch);
  const old = scratch.filter(
    ({ key, modified }) =>
      SCRATCH_FILE.test(key.slice(keys.scratch.length)) && Date.now() - modified.getTime() > SCRATCH_AGE_MS,
  );
  return [...staged.values(), ...old.map((entry) => [entry])];
}

/** The marker goes first, so that a result is never offered while it is half gone. */
async function removeResult(store: Store, entries: Entry[]): Promise<void> {
  const isMarker = ({ key }: Entry): boolean => key.endsWith(keys.marker("/"));
  for (const { key } of [...entries.filter(isMarker), ...entries.filter((entry) => !isMarker(entry))]) {
    await store.remove(key);
  }
}
