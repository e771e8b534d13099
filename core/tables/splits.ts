import { Split } from "../../schemas/common.ts";
import { splitOf, splitsByWork } from "../readers/splits.ts";
import type { SplitRule } from "./table.ts";
export const UNSPLIT: SplitRule = { applies: () => false, of: () => "train" };

export const BY_WORK: SplitRule = {
  applies: ({ novel_count }) => splitsByWork(novel_count),
  of({ novel = "" }, { novels, manifest }) {
    const found = novels.get(novel);
    // Who an author is can be told only from all the novels, so `verify` checks those afterwards.
    return manifest.parameters.split_by === "author" ? found?.split : found && splitOf(found.row.work_id);
  },
};

/** By work where there are enough novels, and else by reader. */
export const BY_READING: SplitRule = {
  applies: () => true,
  of(links, ledger) {
    if (BY_WORK.applies(ledger.manifest)) return BY_WORK.of(links, ledger);
    if (links.user !== undefined) return splitOf(links.user);
    const reading = ledger.trajectories.get(links.trajectory ?? "");
    return reading && Split.options[reading.readerSplit];
  },
};

export const BY_PERSON: SplitRule = { applies: () => true, of: ({ user = "" }) => splitOf(user) };
