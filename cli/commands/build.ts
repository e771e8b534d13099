import type { Build, BuildOptions } from "../../api/build.ts";
import { prepare, runToEnd, startOnAws } from "../../api/build.ts";
import { announceFailure, announceRun, isInBackground, startInBackground } from "../detach.ts";
import { erasureLines } from "../erasure.ts";
import type { OutputOptions } from "../output.ts";
import { printNote, printResult } from "../output.ts";
import { openDisplay } from "../progress.ts";
import { nextSteps, printSummary } from "../summary.ts";

type Options = OutputOptions & BuildOptions & { dryRun?: boolean; detach?: boolean };

export async function run(path: string | undefined, options: Options): Promise<void> {
  const display = await openDisplay();
  const interrupt = new AbortController();
  try {
    const build = await prepare(path, { ...options, onProgress: display.show });
    const { aws } = build.target;
    if (options.dryRun) await (await import("../dry-run.ts")).dryRun(build, options);
    else if (options.detach && !isInBackground()) {
      const run = await (aws ? startOnAws(narrated(build, interrupt), aws) : startInBackground());
      printResult(options, { run, state: "running" }, [
        `Started run ${run}.`,
        ...nextSteps(run, build.target, options),
      ]);
    } else printSummary(await runToEnd(narrated(build, interrupt)), options);
  } catch (error) {
    announceFailure(error);
    throw error;
  } finally {
    display.close();
    if (interrupt.signal.aborted) process.kill(process.pid, "SIGINT");
  }
}

/** Says how far the run has got, and what Ctrl-C leaves behind. */
function narrated(build: Build, interrupt: AbortController): Build {
  const { loaded, target } = build;
  let farewell = target.aws
    ? ["Interrupted before the run started. Build again: uploaded files are kept."]
    : ["Interrupted. Build again to finish: finished work is reused."];
  // Only then may it have a version to give back. A second Ctrl-C does not wait.
  let windsDown = false;
  process.once("SIGINT", () => {
    for (const line of ["", ...farewell]) printNote(line);
    if (windsDown) interrupt.abort();
    else process.kill(process.pid, "SIGINT");
  });
  return {
    ...build,
    interrupted: interrupt.signal,
    onErased(erased) {
      for (const line of erased.flatMap(erasureLines)) printNote(line);
    },
    onStep(step, run, copies) {
      if (step === "named")
        printNote(`Building ${loaded.manifest.dataset} in ${target.store.address("")} (run ${run})`);
      windsDown = step === "started" && target.store.erase !== undefined;
      if (step === "requested") announceRun(run);
      if (copies > 0) printNote(`Copying ${copies} local ${copies === 1 ? "file" : "files"} into raw/`);
      if (step === "started" && target.aws)
        farewell = [`Run ${run} goes on in AWS.`, ...nextSteps(run, target, build.options)];
    },
  };
}
