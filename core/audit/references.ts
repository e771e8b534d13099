import type { Split } from "../../schemas/common.ts";
import type { ObservedEvent } from "../../schemas/feedback.ts";
import { chapterId, type NovelRow, paragraphId } from "../../schemas/novels.ts";
import type { Table } from "../../schemas/tables.ts";
import type { Observation } from "../../schemas/trajectories.ts";
import type { Probes } from "../../schemas/updates.ts";
import { type Entry, hasSeenAll, idOf, type Ledger, observedHash } from "../tables/ledger.ts";
import type { Faults } from "./findings.ts";

/** The row that refers: the novel that it is about, and its split. */
type From = { ledger: Ledger; novel_id: string; split: Split };

export function* brokenReferences(entry: Entry, ledger: Ledger): Faults {
  const { table, split, row } = entry;
  if (ledger.ids.get(table)?.has(idOf(entry))) yield `${idOf(entry)} is in ${table} twice`;
  if (table === "trope_priors") return yield* toSources(row.source_ids, ledger);
  if (table === "rating_priors") return yield* toSources([row.source_id], ledger);
  if (table === "novels") return yield* toRawFile(row, ledger);

  const from = { ledger, novel_id: row.novel_id, split };
  if (!ledger.novels.has(row.novel_id)) yield* absent(from, "novels", row.novel_id);
  switch (table) {
    case "chapters":
      if (row.chapter_id !== chapterId(row.novel_id, row.index)) {
        yield `${row.chapter_id} is not chapter ${row.index} of ${row.novel_id}`;
      }
      return;
    case "trajectories":
      yield* toChaptersRead(from, row.events);
      yield* toSourceOfNovel(from, row);
      return yield* toChapters(
        from,
        row.events.flatMap((event) => probed(event.future_probes)),
      );
    case "observations":
      yield* toChaptersRead(from, row.events);
      yield* toSourceOfNovel(from, row);
      return yield* toTrajectory(from, row.trajectory_id, row.events.length, observedHash(row));
    case "state_updates":
      yield* toChaptersRead(from, row.history);
      yield* toChapters(from, probed(row.future_probes));
      if (row.history.some(({ turn }) => turn > row.turn)) yield `its history goes past turn ${row.turn}`;
      return yield* toTrajectory(from, row.trajectory_id, row.turn);
    case "preference_pairs":
      yield* toChaptersRead(from, row.history);
      yield* toChapters(from, [row.chosen, row.rejected]);
      return yield* toTrajectory(from, row.trajectory_id, row.turn);
  }
}

function* absent({ ledger, split }: From, table: Table, id: string): Faults {
  if (hasSeenAll(ledger, table, split)) yield `${id} is not in ${table}`;
}

function toSources(ids: string[], { sources }: Ledger): Faults {
  return ids.filter((id) => !sources.has(id)).map((id) => `the manifest has no source ${id}`);
}

function* toRawFile({ source_ref: { source_id, file, sha256 } }: NovelRow, { sources }: Ledger): Faults {
  if (sources.get(source_id)?.files.some((raw) => raw.name === file && raw.sha256 === sha256)) return;
  yield `the manifest has no file ${source_id}::${file} with sha256 ${sha256}`;
}

function* toSourceOfNovel({ ledger, novel_id }: From, { source }: Observation): Faults {
  const ref = ledger.novels.get(novel_id)?.row.source_ref;
  if (ref && source !== `${ref.source_id}::${ref.file}`) yield `${source} is not the source of ${novel_id}`;
}

function probed({ positive, anti_probe, neutral }: Probes): string[] {
  return [...positive, ...anti_probe, ...neutral];
}

function* toChapters(from: From, ids: string[]): Faults {
  for (const id of ids) {
    const chapter = from.ledger.chapters.get(id);
    if (!chapter) yield* absent(from, "chapters", id);
    else if (chapter.novel_id !== from.novel_id) yield `${id} is not a chapter of ${from.novel_id}`;
  }
}

function* toChaptersRead(from: From, events: ObservedEvent[]): Faults {
  yield* toChapters(
    from,
    events.map(({ chapter_id }) => chapter_id),
  );
  for (const { chapter_id, paragraph_refs } of events) {
    const chapter = from.ledger.chapters.get(chapter_id);
    if (!chapter) continue;
    for (const id of paragraph_refs) {
      const number = Number(id.slice(id.lastIndexOf("p") + 1));
      const exists = number >= 1 && number <= chapter.paragraphs && id === paragraphId(chapter.index, number);
      if (!exists) yield `${chapter_id} has no paragraph ${id}`;
    }
  }
}

function* toTrajectory(from: From, id: string, turns: number, observed?: string): Faults {
  const trajectory = from.ledger.trajectories.get(id);
  if (!trajectory) yield* absent(from, "trajectories", id);
  else if (trajectory.novel_id !== from.novel_id) yield `${id} is not a reading of ${from.novel_id}`;
  else if (trajectory.turns < turns) yield `${id} has no turn ${turns}`;
  else if (observed && observed !== trajectory.observed) yield `it differs from trajectory ${id}`;
}
