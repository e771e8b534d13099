// Shows a run's progress: bars in a terminal, plain lines in a log.
import type { SingleBar } from "cli-progress";
import { isFinished } from "../core/runs/records.ts";
import type { Progress } from "../core/runs/watch.ts";
import { printNote } from "./output.ts";

/** A log gets a line when a stage ends, and this often while one lasts. */
const LOG_EVERY_MS = 10_000;

type Display = { show(progress: Progress): void; close(): void };

export async function openDisplay(): Promise<Display> {
  return process.stderr.isTTY && process.env.TERM !== "dumb" ? bars() : lines();
}

export function describeProgress(progress: Progress): string {
  return `${progress.stage.padEnd(9)} ${countsOf(progress)}`;
}

function countsOf({ total, run, reused, failed, staged = 0 }: Progress): string {
  const notes = [
    reused > 0 && `${reused} reused`,
    failed > 0 && `${failed} failed`,
    staged > 0 && `${(staged / 1e6).toFixed(1)} MB of unfinished downloads`,
  ].filter(Boolean);
  return `${run + reused + failed}/${total}${notes.length > 0 ? ` (${notes.join(", ")})` : ""}`;
}

function lines(): Display {
  let last = Date.now();
  return {
    show(progress) {
      if (!isFinished(progress) && Date.now() - last < LOG_EVERY_MS) return;
      last = Date.now();
      printNote(describeProgress(progress));
    },
    close: () => undefined,
  };
}

async function bars(): Promise<Display> {
  const { default: library } = await import("cli-progress");
  let bar: SingleBar | undefined;
  return {
    show(progress) {
      const payload = { stage: progress.stage.padEnd(9), counts: countsOf(progress) };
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
