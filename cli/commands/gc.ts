import { openTarget, type StoreOptions } from "../../api/target.ts";
import { personalSources } from "../../core/personal/copies.ts";
import { type Forgotten, settle } from "../../core/runs/forget.ts";
import { collectGarbage } from "../../core/runs/gc.ts";
import { erasedLines, withdrawalLines } from "../erasure.ts";
import { type OutputOptions, printResult } from "../output.ts";

type Options = OutputOptions & StoreOptions & { keep?: number; dryRun?: boolean };

export async function run(options: Options): Promise<void> {
  const { keep = 1, dryRun = false } = options;
  const target = await openTarget(options);
  const collection = await collectGarbage(target, { keep, dryRun });
  const erased: Forgotten[] = [];
  const busy: string[] = [];
  for (const source of dryRun ? [] : await personalSources(target.store)) {
    const done = await settle(target, source, true);
    if (done) erased.push(done);
    else busy.push(source);
  }
  const { kept_runs, skipped_stages, removed_results, removed_bytes } = collection;
  const megabytes = (removed_bytes / 1e6).toFixed(1);
  printResult(options, { dry_run: dryRun, ...collection, erased }, [
    `${dryRun ? "Would remove" : "Removed"} ${removed_results} cached results (${megabytes} MB).`,
    ...kept_runs.map((run) => `  kept what ${run} uses`),
    ...(skipped_stages.length > 0 ? [`  left alone, for a running build: ${skipped_stages.join(", ")}`] : []),
    ...busy.map((source) => `  nothing was erased from ${source}, which a build is reading`),
    ...erased.flatMap((done) => [...erasedLines(done), ...withdrawalLines(done.releases)]),
  ]);
}
