// What the checks on rows remember of earlier rows. Tables are read in an order in which references point back.
import type { Split } from "../../schemas/common.ts";
import type { NovelRow } from "../../schemas/novels.ts";
import type { PublicManifest, SourceEntry } from "../../schemas/release.ts";
import { IdTable, type SharedIds } from "../id-table.ts";

/** What is wrong, one sentence each. A check that finds nothing yields nothing. */
export type Faults = Iterable<string>;

export type ReadingField = "novel" | "readerSplit" | "turns" | "observed";
export type HumanReadingField = "novel" | "user" | "turns" | "mayTrain";

export type Ledger = {
  manifest: PublicManifest;
  /** The tables that have no splits. */
  unsplit: string[];
  sources: Map<string, SourceEntry>;
  novels: Map<string, { row: NovelRow; split: Split; chapters: number }>;
  /** A sample of each novel's text. */
  shingles: Map<string, Set<number>>;
  chapters: Map<string, { novel_id: string; index: number; paragraphs: number }>;
  /** A text is held as its `fingerprint`, and a split as its place in `Split.options`. */
  trajectories: IdTable<ReadingField>;
  humanReadings: IdTable<HumanReadingField>;
  /** Only where readers read several novels. */
  readers: IdTable<"split">;
  /** Only with `--raw`: each recorded answer that a row names, and the text that the row takes from it. */
  answers?: Map<string, string | undefined>;
  ids: Map<string, IdTable>;
  /** The paths of the table files whose every row has been seen. */
  seen: Set<string>;
};

export function newLedger(manifest: PublicManifest, unsplit: string[], withAnswers: boolean): Ledger {
  return {
    manifest,
    unsplit,
    sources: new Map(manifest.sources.map((source) => [source.id, source])),
    novels: new Map(),
    shingles: new Map(),
    chapters: new Map(),
    trajectories: new IdTable("novel", "readerSplit", "turns", "observed"),
    humanReadings: new IdTable("novel", "user", "turns", "mayTrain"),
    readers: new IdTable("split"),
    answers: withAnswers ? new Map() : undefined,
    ids: new Map(manifest.files.map(({ table }) => [table, new IdTable()])),
    seen: new Set(),
  };
}

/** What a table's rows are checked against, as it is sent to another thread. */
export type SharedLedger = Pick<Ledger, "manifest" | "unsplit" | "novels" | "chapters" | "seen"> & {
  trajectories: SharedIds<ReadingField>;
  humanReadings: SharedIds<HumanReadingField>;
  ids: [table: string, SharedIds<never>][];
};

/** Taken between two tables, so that what it shares is complete or still empty. */
export function sharedLedger(ledger: Ledger): SharedLedger {
  const { manifest, unsplit, novels, chapters, seen } = ledger;
  return {
    ...{ manifest, unsplit, novels, chapters, seen },
    trajectories: ledger.trajectories.share(),
    humanReadings: ledger.humanReadings.share(),
    ids: [...ledger.ids].map(([table, ids]) => [table, ids.share()]),
  };
}

export function ledgerFrom({ trajectories, humanReadings, ids, ...plain }: SharedLedger): Ledger {
  return {
    ...newLedger(plain.manifest, plain.unsplit, false),
    ...plain,
    trajectories: IdTable.from(trajectories),
    humanReadings: IdTable.from(humanReadings),
    ids: new Map(ids.map(([table, shared]) => [table, IdTable.from(shared)])),
  };
}

/**
 * Whether an id that was not met in this split of a table, or in all of it, is really absent. It may not be
 * if a file is left out of a partial copy, or is damaged, which is a finding of its own.
 */
export function hasSeenAll({ manifest, unsplit, seen }: Ledger, table: string, split?: Split): boolean {
  const everySplit = split === undefined || unsplit.includes(table);
  return manifest.files.every(
    (file) => file.table !== table || (!everySplit && file.split !== split) || seen.has(file.path),
  );
}

export function unequal(what: string, stated: number | undefined, found: number): Faults {
  return stated === found ? [] : [`${what}: ${stated ?? "none"} stated, ${found} found`];
}
