// Follows a run's progress from its records, the same way on both engines.

import { setTimeout as sleep } from "node:timers/promises";
import { Transient } from "../errors.ts";
import { listAll } from "../io/store/objects.ts";
import type { Store } from "../io/store/store.ts";
import { sumOf } from "../math/numbers.ts";
import { STAGES } from "../stages/stages.ts";
import type { StageProgress } from "./records.ts";
import { isFinished, stageProgress } from "./records.ts";
import { hasStartedOver } from "./start-over.ts";

/** `staged` is the bytes of unfinished downloads: a large one is one task, and would look like a hang without. */
export type Progress = StageProgress & { stage: string; staged?: number };

/** Follows the run until `ended` settles, and gives the last state of each stage that began. */
export async function watchRun(
  store: Store,
  run: string,
  ended: Promise<unknown>,
  pollMs: number,
  onProgress?: (progress: Progress) => void,
): Promise<Progress[]> {
  const over = new AbortController();
  const stop = (): void => over.abort();
  ended.then(stop, stop);
  const seen: Progress[] = [];
  let position = 0;
  let startedOver = false;

  async function poll(): Promise<void> {
    if (!startedOver && (await hasStartedOver(store, run))) [startedOver, position] = [true, 0];
    for (; position < STAGES.length; position++) {
      const { name: stage, staging } = STAGES[position];
      const progress = await stageProgress(store, run, stage);
      if (!progress) return;
      const pieces = staging && !isFinished(progress) ? await listAll(store, staging) : [];
      seen[position] = { stage, ...progress, staged: sumOf(pieces, ({ bytes }) => bytes) };
      if (progress.total > 0) onProgress?.(seen[position]);
      if (!isFinished(progress)) return;
    }
  }

  while (!over.signal.aborted) {
    await poll().catch(unlessTransient);
    await sleep(pollMs, undefined, { signal: over.signal }).catch(() => undefined);
  }
  await poll().catch(unlessTransient);
  return seen;
}

/** A store that is briefly away is no reason to give up on a run, or to fail one that has succeeded. */
function unlessTransient(error: unknown): void {
  if (!(error instanceof Transient)) throw error;
}
