import type { Build, BuildOptions, BuildResult } from "../../api/build.ts";
import { prepare, runToEnd, startOnAws } from "../../api/build.ts";
import type { LogCounts } from "../../schemas/personal.ts";
import { announceFailure, announceRun, isInBackground, startInBackground } from "../detach.ts";
import { erasedLines, withdrawalLines } from "../erasure.ts";
import type { OutputOptions } from "../output.ts";
import { columns, printNote, printResult, runCommand } from "../output.ts";
import { openDisplay } from "../progress.ts";

type Options = OutputOptions & BuildOptions & { dryRun?: boolean; detach?: boolean };

export async function run(path: string | undefined, options: Options): Promise<void> {
  const display = await openDisplay();
  const interrupt = new AbortController();
  try {
    const build = await prepare(path, { ...options, onProgress: display.show });
    const { aws } = build.target;
    // A dry run loads the parsers, which a build leaves to its workers.
    if (options.dryRun) await (await import("../dry-run.ts")).dryRun(build, options);
    else if (options.detach && !isInBackground()) {
      const run = await (aws ? startOnAws(narrated(build, interrupt), aws) : startInBackground());
      printResult(options, { run, state: "running" }, [`Started run ${run}.`, ...nextSteps(build, run)]);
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
    onStep(step, run, copies) {
      if (step === "named")
        printNote(`Building ${loaded.manifest.dataset} in ${target.store.address("")} (run ${run})`);
      windsDown = step === "started" && target.store.erase !== undefined;
      if (step === "requested") announceRun(run);
      if (copies > 0) printNote(`Copying ${copies} local ${copies === 1 ? "file" : "files"} into raw/`);
      if (step === "started" && target.aws)
        farewell = [`Run ${run} goes on in AWS.`, ...nextSteps(build, run)];
    },
  };
}

function nextSteps({ target, options }: Build, run: string): string[] {
  return columns([
    ["  follow it:", runCommand("status", run, target, options)],
    ["  stop it:", runCommand("stop", run, target, options)],
  ]);
}

function printSummary(built: BuildResult, options: OutputOptions): void {
  const { dataset, version, release, failed_checks, records_quarantined, doubtful_files } = built;
  const doubts = [
    records_quarantined > 0 && `records quarantined: ${records_quarantined}`,
    doubtful_files > 0 && `doubtful chapter splits: ${doubtful_files}`,
    failed_checks.length > 0 && `quality checks failing: ${failed_checks.join(", ")}`,
  ].filter(Boolean);
  const holds = `${built.novel_count} ${built.novel_count === 1 ? "novel" : "novels"}, ${built.trajectory_count} trajectories, ${built.state_update_example_count} state-update examples`;
  const rows = [
    ["release", release],
    ["holds", holds],
    ...built.logs.map((log) => [`log ${log.source}`, describeLog(log)]),
    ["report", `${release}/data_build_report.html`],
    ...(doubts.length > 0 ? [["see there", doubts.join("; ")]] : []),
    ["content digest", built.content_digest],
    ["release digest", built.release_digest],
  ];
  if (built.started_over) printNote("A cached result had changed since it was written, and was made again.");
  printResult(options, built, [
    built.unchanged ? `${dataset}@${version} is unchanged.` : `Released ${dataset}@${version}.`,
    ...columns(rows).map((line) => `  ${line}`),
    ...built.erased.flatMap((done) => [...erasedLines(done), ...withdrawalLines(done.releases)]),
  ]);
}

function describeLog({ people, readings, readings_released, people_deleted }: LogCounts): string {
  const withheld =
    readings_released < readings ? " (the rest lack may_release, or the source has publish: none)" : "";
  const deleted = people_deleted > 0 ? `; people who asked to be deleted: ${people_deleted}` : "";
  return `people: ${people}; readings: ${readings}; released: ${readings_released}${withheld}${deleted}`;
}
