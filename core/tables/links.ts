// The checks that several tables share: that a row's links lead somewhere, and to nothing that is withheld.

import type { Split } from "../../schemas/common.ts";
import { fingerprint } from "../id-table.ts";
import { feedsRelease } from "../licensing/terms.ts";
import type { Faults, Ledger } from "./ledger.ts";
import { hasSeenAll } from "./ledger.ts";
import type { Links, Place } from "./table.ts";

export function* brokenLinks(
  { sources = [], novel, chapters = [], trajectory, anySplit }: Links,
  place: Place,
): Faults {
  const { ledger } = place;
  const where = { ledger, split: anySplit ? undefined : place.split };
  for (const id of sources) if (!ledger.sources.has(id)) yield `the manifest has no source ${id}`;
  if (novel !== undefined && !ledger.novels.has(novel)) yield* absent(where, "novels", novel);
  for (const id of chapters) {
    const chapter = ledger.chapters.get(id);
    if (!chapter) yield* absent(where, "chapters", id);
    else if (chapter.novel_id !== novel) yield `${id} is not a chapter of ${novel}`;
  }
  if (trajectory === undefined) return;
  const reading = ledger.trajectories.get(trajectory);
  if (!reading) yield* absent(where, "trajectories", trajectory);
  else if (reading.novel !== fingerprint(novel ?? "")) yield `${trajectory} is not a reading of ${novel}`;
}

function* absent({ ledger, split }: { ledger: Ledger; split?: Split }, table: string, id: string): Faults {
  if (hasSeenAll(ledger, table, split)) yield `${id} is not in ${table}`;
}

export function* unpublished(ids: string[], { sources }: Ledger): Faults {
  for (const id of ids) {
    const source = sources.get(id);
    if (source && !source.fetched) yield `it comes from ${id}, which is recorded as never fetched`;
    else if (source && !feedsRelease(source)) yield `it comes from ${id}, which has publish: none`;
  }
}

export function mayShowText(id: string, { sources }: Ledger): boolean {
  return sources.get(id)?.license.publish === "text";
}
