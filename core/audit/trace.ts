// From a row's id back to the raw files, the position in them, and their licences.
import type { NovelRow } from "../../schemas/novels.ts";
import type { SourceEntry, SourceFile } from "../../schemas/release.ts";
import type { Table } from "../../schemas/tables.ts";
import { Failure } from "../errors.ts";
import { keys } from "../io/store/layout.ts";
import type { Release } from "../release/read/open.ts";
import { describeSelection } from "../release/read/partial.ts";
import { idOf } from "../tables/ledger.ts";
import { type Found, findRows } from "./find.ts";

export type Origin = Pick<SourceEntry, "access" | "fetched" | "license" | "agreement" | "reason"> & {
  source_id: string;
  /** `raw` is the file's key in a store. */
  files: (Pick<SourceFile, "name" | "url" | "sha256" | "bytes"> & { raw?: string })[];
};

export type Trace = {
  /** Null for a source that has no row of its own. */
  row: { table: Table; split: string; id: string; path: string; line: number } | null;
  trajectory_id?: string;
  novel?: Pick<NovelRow, "novel_id" | "title" | "author" | "has_text"> & { locator: string };
  /** The chapters that the row is about, and where each starts in the raw file. */
  chapters: { chapter_id: string; locator: string }[];
  paragraph?: { id: string; number: number };
  origins: Origin[];
};

/** The fields that an id is looked for in. Small tables come first, and the search ends with the first hit. */
const ID_FIELDS: [Table, string[]][] = [
  ["novels", ["novel_id", "work_id"]],
  ["trope_priors", ["name"]],
  ["rating_priors", ["source_id"]],
  ["trajectories", ["trajectory_id", "user_id"]],
  ["observations", ["trajectory_id", "user_id"]],
  ["state_updates", ["example_id"]],
  ["preference_pairs", ["pair_id"]],
];

const CHAPTER = /^(.+_ch\d+)(?:#(.*))?$/s;

/** One trace for each row with that id: a trope's name may be both a tag and a genre. */
export async function traceId(release: Release, id: string): Promise<Trace[]> {
  const [, chapter, paragraph] = CHAPTER.exec(id) ?? [];
  const [found] = chapter ? await rowsWith(release, "chapters", ["chapter_id"], chapter) : [];
  if (found?.table === "chapters") return [await traceChapter(release, found, paragraph)];
  const source = release.manifest.sources.some((source) => source.id === id);
  for (const [table, fields] of source
    ? ID_FIELDS.filter(([table]) => table === "rating_priors")
    : ID_FIELDS) {
    const rows = await rowsWith(release, table, fields, id);
    if (rows.length > 0) return Promise.all(rows.map((row) => traceRow(release, row)));
  }
  if (source) return [{ row: null, chapters: [], origins: originsOf(release, [id]) }];
  throw unknownId(release, id);
}

function rowsWith(release: Release, table: Table, fields: string[], value: string): Promise<Found[]> {
  const accept = (row: Record<string, unknown>): boolean => fields.some((field) => row[field] === value);
  // Editions share a work_id.
  return findRows(release, { table, value, accept, oneFile: table !== "novels" });
}

async function traceChapter(release: Release, found: Found<"chapters">, wanted?: string): Promise<Trace> {
  const trace = await traceRow(release, found);
  if (wanted === undefined) return trace;
  const { chapter_id, paragraphs } = found.row;
  const index = paragraphs.findIndex(({ id }, i) => id === wanted || String(i + 1) === wanted);
  if (index >= 0) return { ...trace, paragraph: { id: paragraphs[index].id, number: index + 1 } };
  throw new Failure("not_found", `${chapter_id} has no paragraph "${wanted}"`, {
    hint: `Its paragraphs are ${paragraphs[0]?.id} to ${paragraphs.at(-1)?.id}.`,
  });
}

async function traceRow(release: Release, found: Found): Promise<Trace> {
  const { table, split, path, line } = found;
  const row = { table, split, id: idOf(found), path, line };
  if (found.table === "trope_priors")
    return { row, chapters: [], origins: originsOf(release, found.row.source_ids) };
  if (found.table === "rating_priors")
    return { row, chapters: [], origins: originsOf(release, [found.row.source_id]) };
  const { novel_id, title, author, has_text, source_ref } = await novelOf(release, found.row.novel_id);
  return {
    row,
    trajectory_id: "trajectory_id" in found.row ? found.row.trajectory_id : undefined,
    novel: { novel_id, title, author, has_text, locator: source_ref.locator },
    chapters: await chaptersOf(release, found, novel_id),
    origins: originsOf(release, [source_ref.source_id], source_ref.file),
  };
}

async function novelOf(release: Release, id: string): Promise<NovelRow> {
  const [novel] = await findRows(release, {
    table: "novels",
    value: id,
    accept: (row) => row.novel_id === id,
  });
  if (novel) return novel.row;
  throw new Failure("not_found", `the row leads to the novel ${id}, which is not in ${release.address}`, {
    hint: release.partial
      ? "This is a partial copy. Pull --table novels,chapters into it too."
      : "`novel-feedback verify` shows all that is wrong with the release.",
  });
}

async function chaptersOf(release: Release, found: Found, novel_id: string): Promise<Trace["chapters"]> {
  if (found.table === "chapters") return [{ chapter_id: found.row.chapter_id, locator: found.row.locator }];
  const { row } = found;
  const events = "events" in row ? row.events : "history" in row ? row.history : [];
  const ids = new Set([
    ...events.map((event) => event.chapter_id),
    ...("chosen" in row ? [row.chosen, row.rejected] : []),
  ]);
  if (ids.size === 0) return [];
  const chapters = await findRows(release, {
    table: "chapters",
    value: novel_id,
    accept: ({ chapter_id }) => ids.has(chapter_id),
    oneFile: true,
  });
  return chapters.map(({ row: { chapter_id, locator } }) => ({ chapter_id, locator }));
}

function originsOf({ manifest }: Release, ids: string[], onlyFile?: string): Origin[] {
  return manifest.sources
    .filter(({ id }) => ids.includes(id))
    .map(({ id, access, fetched, license, agreement, reason, files }) => ({
      source_id: id,
      access,
      fetched,
      license,
      agreement,
      reason,
      files: files
        .filter(({ name }) => onlyFile === undefined || name === onlyFile)
        .map(({ name, url, sha256, bytes }) => ({
          name,
          url,
          sha256,
          bytes,
          raw: fetched && sha256 ? keys.raw(sha256) : undefined,
        })),
    }));
}

function unknownId({ name, manifest, partial }: Release, id: string): Failure {
  if (manifest.parameters.exclude.includes(id)) {
    return new Failure("not_found", `${id} is excluded from ${name}`, {
      hint: "Trace it in an earlier version.",
    });
  }
  return new Failure("not_found", `no row of ${name} has the id ${JSON.stringify(id)}`, {
    details: partial ? [`this partial copy holds only ${describeSelection(partial)}`] : undefined,
    hint: "Give the id of a novel, work, chapter, trajectory, user, example, pair or source, CHAPTER#PARAGRAPH, or a trope's name.",
  });
}
