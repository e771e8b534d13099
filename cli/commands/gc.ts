import { openTarget, type StoreOptions } from "../../api/target.ts";
import { personalSources } from "../../core/personal/copies.ts";
import { type Settled, tidy } from "../../core/runs/forget.ts";
import { collectGarbage } from "../../core/runs/gc.ts";
import { erasureLines } from "../erasure.ts";
import { type OutputOptions, printResult } from "../output.ts";

type Options = OutputOptions & StoreOptions & { keep?: number; dryRun?: boolean };

export async function run(options: Options): Promise<void> {
  const { keep = 1, dryRun = false } = options;
  const target = await openTarget(options);
  const collection = await collectGarbage(target, { keep, dryRun });
  const erased: Settled[] = [];
  for (const source of dryRun ? [] : await personalSources(target.store))
    erased.push(await tidy(target, source, collection.kept_runs));
  const { kept_runs, skipped_stages, removed_results, removed_bytes } = collection;
  const megabytes = (removed_bytes / 1e6).toFixed(1);
  printResult(options, { dry_run: dryRun, ...collection, erased }, [
    `${dryRun ? "Would remove" : "Removed"} ${removed_results} cached results (${megabytes} MB).`,
    ...kept_runs.map((run) => `  kept what ${run} uses`),
    ...(skipped_stages.length > 0 ? [`  left alone, for a running build: ${skipped_stages.join(", ")}`] : []),
    ...erased
      .filter(({ copies_replaced }) => copies_replaced > 0)
      .map(
        ({ source, copies_replaced }) =>
          `  removed the copies that later files of ${source} have replaced: ${copies_replaced}`,
      ),
    ...erased
      .filter(({ busy }) => busy)
      .map(({ source }) => `  nothing was erased from ${source}, which a build is reading`),
    ...erased.flatMap(erasureLines),
  ]);
}
