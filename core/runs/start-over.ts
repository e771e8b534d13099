// A run that meets a changed cached result begins again, once. This time a result is hashed before it is reused.

import { Failure } from "../errors.ts";
import { keys } from "../io/store/layout.ts";
import { inParallel, listAll, writeJson } from "../io/store/objects.ts";
import type { Store } from "../io/store/store.ts";
import { STAGES } from "../stages/stages.ts";

/** The state machine catches an error of this name. */
export const START_OVER = "StartOver";

export async function hasStartedOver(store: Store, run: string): Promise<boolean> {
  return (await store.size(keys.startedOver(run))) !== undefined;
}

export async function mustStartOver(store: Store, run: string, error: unknown): Promise<boolean> {
  const changed = error instanceof Failure && error.problems.some(({ code }) => code === "cache_changed");
  return changed && !(await hasStartedOver(store, run));
}

export async function startOver(store: Store, run: string): Promise<void> {
  await forgetRecords(store, run);
  await writeJson(store, keys.startedOver(run), {});
}

/** When a run begins again, its tasks may be others. Their results stay in the cache. */
export async function forgetRecords(store: Store, run: string): Promise<void> {
  for (const { name } of STAGES) {
    const records = (await listAll(store, keys.records(run, name))).map(({ key }) => key);
    await store.remove(keys.stagePlan(run, name));
    await inParallel([keys.collected(run, name), ...records], (key) => store.remove(key));
  }
}
