import type { BuildResult } from "../api/build.ts";
import type { StoreOptions, Target } from "../api/target.ts";
import { summaryOf } from "../core/runs/summary.ts";
import type { LogCounts } from "../schemas/personal.ts";
import { erasedLines, withdrawalLines } from "./erasure.ts";
import { columns, type OutputOptions, printNote, printResult, runCommand } from "./output.ts";

export function printSummary(built: BuildResult, options: OutputOptions): void {
  const { headline, facts } = summaryOf(built, built.release);
  const logs = built.logs.map((log) => [`log ${log.source}`, describeLog(log)]);
  if (built.started_over) printNote("A cached result had changed since it was written, and was made again.");
  printResult(options, built, [
    headline,
    ...columns([...facts, ...logs]).map((line) => `  ${line}`),
    ...built.erased.flatMap((done) => [...erasedLines(done), ...withdrawalLines(done.releases)]),
  ]);
}

function describeLog({ people, readings, readings_released, people_deleted }: LogCounts): string {
  const withheld =
    readings_released < readings ? " (the rest lack may_release, or the source has publish: none)" : "";
  const deleted = people_deleted > 0 ? `; people who asked to be deleted: ${people_deleted}` : "";
  return `people: ${people}; readings: ${readings}; released: ${readings_released}${withheld}${deleted}`;
}

/** For a run that goes on without this process. */
export function nextSteps(run: string, target: Target, options: StoreOptions): string[] {
  return columns([
    ["  follow it:", runCommand("status", run, target, options)],
    ["  stop it:", runCommand("stop", run, target, options)],
  ]);
}
