// Shows a run's progress from its records: bars in a terminal, plain lines in a log.
import { setTimeout as sleep } from "node:timers/promises";
import type { SingleBar } from "cli-progress";
import { Transient } from "../core/errors.ts";
import { keys } from "../core/io/store/layout.ts";
import { listAll } from "../core/io/store/objects.ts";
import type { Store } from "../core/io/store/store.ts";
import { isFinished, type StageProgress, stageProgress } from "../core/runs/records.ts";
import { STAGES, type Stage } from "../schemas/run.ts";
import { printNote } from "./output.ts";

/** A log gets a line when a stage ends, and this often while one lasts. */
const LOG_EVERY_MS = 10_000;

export type RunProgress = Partial<Record<Stage, StageProgress>>;

/** A large download is one task, and would look like a hang without its bytes. */
type Shown = StageProgress & { staged?: number };

type Display = { show(stage: Stage, progress: Shown): void; close(): void };

export function describeProgress(stage: Stage, progress: Shown): string {
  return `${stage.padEnd(9)} ${countsOf(progress)}`;
}

function countsOf({ total, run, reused, failed, staged = 0 }: Shown): string {
  const notes = [
    reused > 0 && `${reused} reused`,
    failed > 0 && `${failed} failed`,
    staged > 0 && `${(staged / 1e6).toFixed(1)} MB of unfinished downloads`,
  ].filter(Boolean);
  return `${run + reused + failed}/${total}${notes.length > 0 ? ` (${notes.join(", ")})` : ""}`;
}

/** Follows the run until `ended` settles, and gives the last state of each stage that began. */
export async function watchRun(
  store: Store,
  run: string,
  ended: Promise<unknown>,
  pollMs: number,
): Promise<RunProgress> {
  const display = process.stderr.isTTY && process.env.TERM !== "dumb" ? await bars() : lines();
  const over = new AbortController();
  const stop = (): void => over.abort();
  ended.then(stop, stop);
  const seen: RunProgress = {};
  let position = 0;

  async function poll(): Promise<void> {
    for (; position < STAGES.length; position++) {
      const stage = STAGES[position];
      const progress = await stageProgress(store, run, stage);
      if (!progress) return;
      seen[stage] = progress;
      const pieces = stage === "fetch" && !isFinished(progress) ? await listAll(store, keys.staging) : [];
      if (progress.total > 0)
        display.show(stage, { ...progress, staged: pieces.reduce((sum, { bytes }) => sum + bytes, 0) });
      if (!isFinished(progress)) return;
    }
  }

  try {
    while (!over.signal.aborted) {
      await poll().catch(unlessTransient);
      await sleep(pollMs, undefined, { signal: over.signal }).catch(() => undefined);
    }
    await poll().catch(unlessTransient);
    return seen;
  } finally {
    display.close();
  }
}

/** A store that is briefly away is no reason to give up on a run, or to fail one that has succeeded. */
function unlessTransient(error: unknown): void {
  if (!(error instanceof Transient)) throw error;
}

function lines(): Display {
  let last = Date.now();
  return {
    show(stage, progress) {
      if (!isFinished(progress) && Date.now() - last < LOG_EVERY_MS) return;
      last = Date.now();
      printNote(describeProgress(stage, progress));
    },
    close: () => undefined,
  };
}

async function bars(): Promise<Display> {
  const { default: library } = await import("cli-progress");
  let bar: SingleBar | undefined;
  return {
    show(stage, progress) {
      const payload = { stage: stage.padEnd(9), counts: countsOf(progress) };
      if (!bar) {
        // Leaving line wrap alone means that a killed build leaves the terminal as it was.
        const options = { format: "{stage} {bar} {counts}", barsize: 30, linewrap: true };
        bar = new library.SingleBar(options, library.Presets.shades_classic);
        bar.start(progress.total, 0, payload);
      }
      bar.update(progress.run + progress.reused + progress.failed, payload);
      if (!isFinished(progress)) return;
      bar.stop();
      bar = undefined;
    },
    close: () => bar?.stop(),
  };
}
