import type { PublicManifest } from "../../schemas/release.ts";
import { rowCount } from "../../schemas/release.ts";
import { total } from "../math/numbers.ts";
import type { Faults } from "../tables/ledger.ts";
import { hasSeenAll, type Ledger, unequal } from "../tables/ledger.ts";
import type { Scan } from "./scan.ts";

export function* wrongCounts(ledger: Ledger, scan: Scan): Faults {
  const { manifest, novels } = ledger;
  for (const { path, rows } of manifest.files) {
    yield* unequal(`the rows of ${path}`, rows, scan.get(path)?.content?.rows ?? rows);
  }
  yield* wrongTotals(manifest);
  yield* lostRecords(manifest);
  if (hasSeenAll(ledger, "novels")) {
    const complete = [...novels.values()].filter(({ row }) => row.complete).length;
    yield* unequal("complete_novel_count", manifest.complete_novel_count, complete);
  }
  for (const { row, split, chapters } of novels.values()) {
    if (chapters === row.chapter_count || !hasSeenAll(ledger, "chapters", split)) continue;
    yield* unequal(`the chapter_count of ${row.novel_id}`, row.chapter_count, chapters);
  }
}

function* wrongTotals(manifest: PublicManifest): Faults {
  const rowsOf = (table: string): number => rowCount(manifest.files, table);
  const { simulation } = manifest.parameters;
  const fetched = manifest.sources.flatMap((source) => (source.fetched ? source.files : []));
  yield* unequal("download_count", manifest.download_count, fetched.length);
  yield* unequal("novel_count", manifest.novel_count, rowsOf("novels"));
  yield* unequal("chapter_count", manifest.chapter_count, rowsOf("chapters"));
  yield* unequal("trajectory_count", manifest.trajectory_count, rowsOf("trajectories"));
  yield* unequal("the number of observations", manifest.trajectory_count, rowsOf("observations"));
  yield* unequal("simulation.trajectories", simulation.trajectories, rowsOf("trajectories"));
  yield* unequal("state_update_example_count", manifest.state_update_example_count, rowsOf("state_updates"));
}

/** Records in = kept + quarantined, and each of those has a reason. */
function* lostRecords({ sources }: PublicManifest): Faults {
  for (const { id, files } of sources.filter(({ fetched }) => fetched)) {
    for (const { name, records_in, records_kept = 0, records_quarantined = 0, quarantine_reasons } of files) {
      yield* unequal(`records_in of ${id}::${name}`, records_in, records_kept + records_quarantined);
      const explained = total(Object.values(quarantine_reasons ?? {}));
      yield* unequal(`records_quarantined of ${id}::${name}`, records_quarantined, explained);
    }
  }
}
