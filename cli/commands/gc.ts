import { openTarget, type StoreOptions } from "../../api/target.ts";
import { collectGarbage } from "../../core/runs/gc.ts";
import { type OutputOptions, printResult } from "../output.ts";

type Options = OutputOptions & StoreOptions & { keep?: number; dryRun?: boolean };

export async function run(options: Options): Promise<void> {
  const { keep = 1, dryRun = false } = options;
  const collection = await collectGarbage(await openTarget(options), { keep, dryRun });
  const { kept_runs, skipped_stages, removed_results, removed_bytes } = collection;
  const megabytes = (removed_bytes / 1e6).toFixed(1);
  printResult(options, { dry_run: dryRun, ...collection }, [
    `${dryRun ? "Would remove" : "Removed"} ${removed_results} cached results (${megabytes} MB).`,
    ...kept_runs.map((run) => `  kept what ${run} uses`),
    ...(skipped_stages.length > 0 ? [`  left alone, for a running build: ${skipped_stages.join(", ")}`] : []),
  ]);
}
