// Versions are numbered as runs reach seal, so a run that lags could put older content in front of newer.

import type { Request } from "../../schemas/request.ts";
import { Failure } from "../errors.ts";
import { keys } from "../io/store/layout.ts";
import type { Store } from "../io/store/store.ts";
import { SEAL } from "../stages/seal/stage.ts";
import { findRequest, runIds } from "./state.ts";

/** Those of the same data set that began after it. */
export async function* laterRuns(store: Store, { run, manifest }: Request): AsyncGenerator<Request> {
  for (const id of (await runIds(store)).filter((other) => other > run)) {
    const later = await findRequest(store, id);
    if (later?.manifest.dataset === manifest.dataset) yield later;
  }
}

/** Only for a run that an event started: an operator sees which version their own build takes. */
export async function assertNotOvertaken(store: Store, request: Request): Promise<void> {
  if (request.driver) return;
  for await (const { run } of laterRuns(store, request)) {
    if ((await store.size(keys.stagePlan(run, SEAL.name))) === undefined) continue;
    throw new Failure(
      "version_conflict",
      `the later run ${run} has overtaken this one, which releases nothing`,
      {
        hint: "If this manifest is the one that you want, upload it again.",
      },
    );
  }
}
