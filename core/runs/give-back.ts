// A build that is ended between seal and commit gives its version back, where the store can erase what it began.

import { keys } from "../io/store/layout.ts";
import { inParallel } from "../io/store/objects.ts";
import type { Store } from "../io/store/store.ts";
import { findClaim, findWithdrawal, isPublished, takenVersions } from "../release/catalog.ts";
import { maySurvive } from "./heartbeat.ts";
import { findRequest, runIds } from "./state.ts";

/**
 * Call it before the run starts, and what it gives once all of the run's tasks have ended. Versions that were
 * taken before are never touched: one of them may be a published release that has lost its manifest.
 */
export async function prepareGiveBack(
  store: Store,
  dataset: string,
  run: string,
): Promise<() => Promise<void>> {
  const erase = store.erase?.bind(store);
  if (!erase) return async () => undefined;
  const before = await takenVersions(store, dataset);
  return async () => {
    const since = (await takenVersions(store, dataset)).filter((version) => !before.includes(version));
    if (since.length === 0 || (await hasCompany(store, dataset, run))) return;
    for (const version of since) {
      if (!(await isOnlyClaimed(store, dataset, version))) continue;
      // The claim goes last, so that no other content can join what is left of these files.
      await erase(keys.release(dataset, version));
      await erase(keys.claim(dataset, version));
    }
  };
}

/** An equal build shares the claim. One that begins after this check has every stage before seal still to pass. */
async function hasCompany(store: Store, dataset: string, run: string): Promise<boolean> {
  const others = (await runIds(store)).filter((other) => other !== run);
  const alive = await inParallel(others, async (other) => {
    const request = await findRequest(store, other);
    return request?.manifest.dataset === dataset && (await maySurvive(store, request));
  });
  return alive.includes(true);
}

async function isOnlyClaimed(store: Store, dataset: string, version: string): Promise<boolean> {
  if ((await isPublished(store, dataset, version)) || (await findWithdrawal(store, dataset, version)))
    return false;
  return (await findClaim(store, dataset, version)) !== undefined;
}
