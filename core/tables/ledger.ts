// What the checks on rows remember of earlier rows. Tables are read in an order in which references point back.
import type { Split } from "../../schemas/common.ts";
import { ObservedEvent } from "../../schemas/feedback.ts";
import type { ChapterRow, NovelRow } from "../../schemas/novels.ts";
import type { PreferencePair } from "../../schemas/preference-pairs.ts";
import type { RatingPrior, TropePrior } from "../../schemas/priors.ts";
import type { PublicManifest, SourceEntry } from "../../schemas/release.ts";
import type { StateUpdateExample } from "../../schemas/state-updates.ts";
import type { Table } from "../../schemas/tables.ts";
import type { Observation, Trajectory } from "../../schemas/trajectories.ts";
import { sha256 } from "../digest.ts";
import { hasSplits } from "../release/read/partial.ts";

type Rows = {
  novels: NovelRow;
  chapters: ChapterRow;
  trope_priors: TropePrior;
  rating_priors: RatingPrior;
  trajectories: Trajectory;
  observations: Observation;
  state_updates: StateUpdateExample;
  preference_pairs: PreferencePair;
};

/** A row that has passed its table's schema. */
export type Entry = { [T in Table]: { table: T; split: Split; row: Rows[T] } }[Table];

export type Ledger = {
  manifest: PublicManifest;
  sources: Map<string, SourceEntry>;
  novels: Map<string, { row: NovelRow; split: Split; chapters: number }>;
  chapters: Map<string, { novel_id: string; index: number; paragraphs: number }>;
  trajectories: Map<string, { novel_id: string; split: Split; turns: number; observed: string }>;
  ids: Map<Table, Set<string>>;
  /** The paths of the table files whose every row has been seen. */
  seen: Set<string>;
};

const OBSERVED_FIELDS = Object.keys(ObservedEvent.shape) as (keyof ObservedEvent)[];

export function newLedger(manifest: PublicManifest): Ledger {
  return {
    manifest,
    sources: new Map(manifest.sources.map((source) => [source.id, source])),
    novels: new Map(),
    chapters: new Map(),
    trajectories: new Map(),
    ids: new Map(manifest.files.map(({ table }) => [table, new Set()])),
    seen: new Set(),
  };
}

/** Unique within a table. */
export function idOf({ table, row }: Entry): string {
  switch (table) {
    case "novels":
      return row.novel_id;
    case "chapters":
      return row.chapter_id;
    case "trope_priors":
      return `${row.kind} ${row.name}`;
    case "rating_priors":
      return `${row.source_id} ${row.id_set}`;
    case "trajectories":
    case "observations":
      return row.trajectory_id;
    case "state_updates":
      return row.example_id;
    case "preference_pairs":
      return row.pair_id;
  }
}

export function remember(entry: Entry, ledger: Ledger): void {
  const { table, split, row } = entry;
  ledger.ids.get(table)?.add(idOf(entry));
  if (table === "novels") ledger.novels.set(row.novel_id, { row, split, chapters: 0 });
  if (table === "chapters") {
    const { chapter_id, novel_id, index, paragraphs } = row;
    ledger.chapters.set(chapter_id, { novel_id, index, paragraphs: paragraphs.length });
    const novel = ledger.novels.get(novel_id);
    if (novel) novel.chapters++;
  }
  if (table === "trajectories") {
    const { trajectory_id, novel_id, events } = row;
    ledger.trajectories.set(trajectory_id, {
      novel_id,
      split,
      turns: events.length,
      observed: observedHash(row),
    });
  }
}

/** Equal for a trajectory and its observation. */
export function observedHash({ user_id, novel_id, events }: Observation): string {
  const observed = events.map((event) => OBSERVED_FIELDS.map((field) => event[field]));
  return sha256(JSON.stringify([user_id, novel_id, observed]));
}

/**
 * Whether an id that was not met in this split of a table, or in all of it, is really absent. It may not be
 * if a file is left out of a partial copy, or is damaged, which is a finding of its own.
 */
export function hasSeenAll({ manifest, seen }: Ledger, table: Table, split?: Split): boolean {
  const everySplit = split === undefined || !hasSplits(manifest, table);
  return manifest.files.every(
    (file) => file.table !== table || (!everySplit && file.split !== split) || seen.has(file.path),
  );
}
