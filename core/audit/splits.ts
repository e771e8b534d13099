import type { Split } from "../../schemas/common.ts";
import { splitOf, splitsByWork } from "../model/simulation/splits.ts";
import { hasSplits } from "../release/read/partial.ts";
import { type Entry, idOf, type Ledger } from "../tables/ledger.ts";
import type { Faults } from "./findings.ts";

export function* wrongSplit(entry: Entry, ledger: Ledger): Faults {
  const due = dueSplit(entry, ledger);
  if (due && due !== entry.split) yield `${idOf(entry)} is in ${entry.split}, but belongs in ${due}`;
}

/** Undefined where the row that decides it is not there. */
function dueSplit({ table, row }: Entry, { manifest, novels, trajectories }: Ledger): Split | undefined {
  if (table === "trope_priors" || table === "rating_priors" || !hasSplits(manifest, table)) return "train";
  if (table === "novels") return splitOf(row.work_id);
  if (table === "chapters" || splitsByWork(manifest.novel_count)) {
    const novel = novels.get(row.novel_id);
    return novel && splitOf(novel.row.work_id);
  }
  return "user_id" in row ? splitOf(row.user_id) : trajectories.get(row.trajectory_id)?.split;
}
