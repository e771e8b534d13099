import type { BuildResult } from "../api/build.ts";
import type { StoreOptions, Target } from "../api/target.ts";
import { summaryOf } from "../core/runs/summary.ts";
import { commonestTypes } from "../core/sources/reader-events/others.ts";
import type { LogCounts } from "../schemas/personal.ts";
import { erasureLines } from "./erasure.ts";
import { columns, type OutputOptions, printNote, printResult, runCommand } from "./output.ts";

export function printSummary(built: BuildResult, options: OutputOptions): void {
  const { headline, facts } = summaryOf(built, built.release);
  const logs = built.logs.flatMap((log) => [
    [`log ${log.source}`, describeLog(log)],
    ...detailsOf(log).map((line) => ["", line]),
  ]);
  if (built.started_over) printNote("A cached result had changed since it was written, and was made again.");
  printResult(options, built, [
    headline,
    ...columns([...facts, ...logs]).map((line) => `  ${line}`),
    ...built.erased.flatMap(erasureLines),
  ]);
}

function describeLog({ people, readings, readings_released, people_deleted }: LogCounts): string {
  const withheld =
    readings_released < readings ? " (the rest lack may_release, or the source has publish: none)" : "";
  const deleted = people_deleted > 0 ? `; people who asked to be deleted: ${people_deleted}` : "";
  return `people: ${people}; readings: ${readings}; released: ${readings_released}${withheld}${deleted}`;
}

function detailsOf({
  others,
  turns,
  turns_without_dwell,
  events_excluded,
  events_deleted,
  deletes_alone,
  comments_declined,
}: BuildResult["logs"][number]): string[] {
  return [
    others?.events &&
      `events passed over: ${others.events} (${commonestTypes(others)}), of which ${others.signed_out} were of nobody signed in`,
    deletes_alone &&
      `deletes whose id has no other event in these files: ${deletes_alone} (as expected from \`pilot export\`, which has removed them; in another log, check its spelling)`,
    events_excluded && `events on novels that are left out: ${events_excluded}`,
    events_deleted && `comments and edits that their writers deleted: ${events_deleted}`,
    comments_declined && `comments that the model declined, and that have no tag: ${comments_declined}`,
    turns_without_dwell &&
      `turns whose dwell cannot be known, and is null: ${turns_without_dwell} of ${turns}`,
  ].flatMap((line) => line || []);
}

/** For a run that goes on without this process. */
export function nextSteps(run: string, target: Target, options: StoreOptions): string[] {
  return columns([
    ["  follow it:", runCommand("status", run, target, options)],
    ["  stop it:", runCommand("stop", run, target, options)],
  ]);
}
