// A redrive runs the state in which an execution ended once more. For a failed build that is its report, which
// then finds the mark that `resume` has left, and lets the run begin again. Finished work is in the cache.

import type { Request } from "../../schemas/request.ts";
import { Failure } from "../errors.ts";
import { keys } from "../io/store/layout.ts";
import { writeJson } from "../io/store/objects.ts";
import type { Store } from "../io/store/store.ts";
import { forgetRecords } from "./start-over.ts";
import { type RunSource, runState } from "./state.ts";
import { laterRuns } from "./superseded.ts";

export function notResumable(run: string, why: string, details?: string[]): Failure {
  return new Failure("refused_by_policy", `run ${run} cannot be resumed: ${why}`, {
    details,
    hint: "Build again: finished work is reused.",
  });
}

/** A run keeps the manifest and the files that it began with, so it may not go on where these are out of date. */
export async function assertStillWanted(source: RunSource, request: Request): Promise<void> {
  const { store } = source;
  const { run, problems, files, manifest } = request;
  if (problems.length > 0) {
    const details = problems.map(({ file, message }) => `${file}: ${message}`);
    throw notResumable(run, "some of its local files could not be taken", details);
  }
  for (const { personal, source_id } of files) {
    if (personal && (await store.size(personal.copy.key)) === undefined)
      throw notResumable(run, `records of ${source_id} have been erased since it began`);
  }
  for await (const later of laterRuns(store, request)) {
    const state = await runState(source, later);
    if (state === "running" || state === "succeeded")
      throw notResumable(
        run,
        `the later run ${later.run} of ${manifest.dataset} ${state === "running" ? "is running" : "has succeeded"}`,
      );
  }
}

/** A stopped execution goes on from the state that it was in, and so keeps its records. */
export async function reopen(store: Store, run: string, failed: boolean): Promise<void> {
  if (failed) {
    await writeJson(store, keys.resumeMark(run), {});
    await forgetRecords(store, run);
    await store.remove(keys.startedOver(run));
  }
  await store.remove(keys.stopRequest(run));
  await store.remove(keys.failure(run));
}

/** True once for each `resume`. */
export async function takeResumeMark(store: Store, run: string): Promise<boolean> {
  if ((await store.size(keys.resumeMark(run))) === undefined) return false;
  await store.remove(keys.resumeMark(run));
  return true;
}
