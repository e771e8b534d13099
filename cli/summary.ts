// How a run ended, in the same words whichever engine ran it.
import { Failure } from "../core/errors.ts";
import { keys } from "../core/io/store/layout.ts";
import { findJson } from "../core/io/store/objects.ts";
import type { Store } from "../core/io/store/store.ts";
import type { Problem } from "../schemas/problem.ts";
import type { Outcome } from "../schemas/release.ts";
import { RunFailure } from "../schemas/run.ts";
import { columns, type OutputOptions, printResult } from "./output.ts";
import type { RunProgress } from "./progress.ts";

/** The run's failure report, or what the engine said if none could be written. */
export async function failureOf(store: Store, run: string, fromEngine: Problem[]): Promise<Failure> {
  const report = await findJson(store, keys.failure(run), RunFailure).catch(() => undefined);
  if (!report) return new Failure(fromEngine);
  const message = `${report.omitted} more problems are in the records under ${store.address(keys.run(run))}`;
  const more = report.omitted > 0 ? [{ code: report.problems[0].code, message }] : [];
  return new Failure([...report.problems, ...more]);
}

export function printSummary(
  store: Store,
  { run, outcome, progress }: { run: string; outcome: Outcome; progress: RunProgress },
  options: OutputOptions,
): void {
  const { dataset, version, failed_checks, records_quarantined, doubtful_files } = outcome;
  const release = store.address(keys.release(dataset, version));
  const stages = Object.entries(progress).map(
    ([stage, { run, reused }]) => [stage, { run, reused }] as const,
  );
  // The plan function runs before each stage, and is never reused.
  const tasks = { plan: { run: stages.length, reused: 0 }, ...Object.fromEntries(stages) };
  const doubts = [
    records_quarantined > 0 && `records quarantined: ${records_quarantined}`,
    doubtful_files > 0 && `doubtful chapter splits: ${doubtful_files}`,
    failed_checks.length > 0 && `quality checks failing: ${failed_checks.join(", ")}`,
  ].filter(Boolean);
  const rows = [
    ["release", release],
    [
      "holds",
      `${outcome.novel_count} novels, ${outcome.trajectory_count} trajectories, ${outcome.state_update_example_count} state-update examples`,
    ],
    ["report", store.address(`${keys.release(dataset, version)}data_build_report.html`)],
    ...(doubts.length > 0 ? [["see there", doubts.join("; ")]] : []),
    ["content digest", outcome.content_digest],
    ["release digest", outcome.release_digest],
  ];
  printResult(options, { release, ...outcome, run, tasks }, [
    outcome.unchanged ? `${dataset}@${version} is unchanged.` : `Released ${dataset}@${version}.`,
    ...columns(rows).map((line) => `  ${line}`),
  ]);
}
