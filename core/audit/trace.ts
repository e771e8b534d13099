// From a row's id back to the raw files, the position in them, and their licences.

import * as z from "zod";
import type { AnswerRecord } from "../../schemas/answers.ts";
import { Sha256 } from "../../schemas/common.ts";
import type { ChapterRow, NovelRow } from "../../schemas/novels.ts";
import { isPersonal } from "../../schemas/personal.ts";
import type { SourceEntry, SourceFile } from "../../schemas/release.ts";
import type { WrittenChapter } from "../../schemas/written-rows.ts";
import { wordsOf } from "../agents/writing/prose.ts";
import { Failure } from "../errors.ts";
import { findAnswer } from "../io/models/find-answer.ts";
import { keys } from "../io/store/layout.ts";
import { inParallel } from "../io/store/objects.ts";
import { findCopy } from "../personal/copies.ts";
import type { Release } from "../release/read/open.ts";
import { describeSelection } from "../release/read/partial.ts";
import { CHAPTERS } from "../tables/chapters.ts";
import { WRITTEN_CHAPTERS } from "../tables/generated.ts";
import { NOVELS } from "../tables/novels.ts";
import { TABLES } from "../tables/tables.ts";
import { type Found, findRows } from "./find.ts";

export type Origin = Pick<SourceEntry, "access" | "fetched" | "license" | "agreement" | "reason"> & {
  source_id: string;
  /** `raw` is the file's key in a store. */
  files: (Pick<SourceFile, "name" | "url" | "sha256" | "bytes"> & { raw?: string })[];
};

export type Trace = {
  /** Null for a source that has no row of its own. */
  row: { table: string; split: string; id: string; path: string; line: number } | null;
  trajectory_id?: string;
  novel?: Pick<NovelRow, "novel_id" | "title" | "author" | "has_text"> & { locator: string };
  /** The chapters that the row is about, and where each starts in the raw file. */
  chapters: { chapter_id: string; locator: string }[];
  paragraph?: { id: string; number: number };
  /** For a generated row. `request` is there if the release was opened in the store that recorded it. */
  generated?: { model: string; request_sha256?: string; raw?: string; request?: AnswerRecord["request"] };
  origins: Origin[];
};

const Generated = z.object({ model: z.string(), request_sha256: Sha256.optional() });

const CHAPTER = /^(.+_ch\d+)(?:#(.*))?$/s;

/** One trace for each row with that id: a trope's name may be both a tag and a genre. */
export async function traceId(release: Release, id: string): Promise<Trace[]> {
  const [, value, paragraph] = CHAPTER.exec(id) ?? [];
  const accept = ({ chapter_id }: ChapterRow): boolean => chapter_id === value;
  const [chapter] = value ? await findRows(release, { table: CHAPTERS, value, accept, oneFile: true }) : [];
  if (chapter) return [await traceChapter(release, chapter, paragraph)];
  const source = release.manifest.sources.some((source) => source.id === id);
  const several = release.manifest.parameters.simulation.novels_per_reader !== undefined;
  for (const table of TABLES) {
    const fields = table.tracedBy.filter((field) => !source || field === "source_id");
    if (fields.length === 0) continue;
    const accept = (row: Record<string, unknown>): boolean => fields.some((field) => row[field] === id);
    // Editions share a work_id, and a reader's novels a user_id.
    const shared = table === NOVELS || (fields.includes("user_id") && several);
    const rows = await findRows(release, { table, value: id, accept, oneFile: !shared });
    if (rows.length > 0) return Promise.all(rows.map((row) => traceRow(release, row)));
  }
  if (source) return [{ row: null, chapters: [], origins: await originsOf(release, [id]) }];
  const quoting = id.trim().includes(" ") ? await rowsQuoting(release, id) : [];
  if (quoting.length > 0) return Promise.all(quoting.map((row) => traceRow(release, row)));
  throw unknownId(release, id);
}

/** The written chapters that hold these words, however they are spaced, quoted or capitalised. */
function rowsQuoting(release: Release, sentence: string): Promise<Found[]> {
  const spelt = (text: string): string => ` ${wordsOf(text.replaceAll("’", "'")).join(" ")} `;
  const accept = ({ text }: WrittenChapter): boolean => spelt(text).includes(spelt(sentence));
  return findRows(release, { table: WRITTEN_CHAPTERS, value: "text", accept });
}

async function generatedBy({ home }: Release, row: object): Promise<Trace["generated"]> {
  const { data } = Generated.safeParse(row);
  if (!data?.request_sha256) return data;
  const record = home && (await findAnswer(home.store, data.request_sha256));
  return { ...data, raw: keys.answer(data.request_sha256), request: record?.request };
}

async function traceChapter(release: Release, found: Found<ChapterRow>, wanted?: string): Promise<Trace> {
  const { chapter_id, locator, paragraphs } = found.row;
  const trace = { ...(await traceRow(release, found)), chapters: [{ chapter_id, locator }] };
  if (wanted === undefined) return trace;
  const index = paragraphs.findIndex(({ id }, i) => id === wanted || String(i + 1) === wanted);
  if (index >= 0) return { ...trace, paragraph: { id: paragraphs[index].id, number: index + 1 } };
  throw new Failure("not_found", `${chapter_id} has no paragraph "${wanted}"`, {
    hint: `Its paragraphs are ${paragraphs[0]?.id} to ${paragraphs.at(-1)?.id}.`,
  });
}

async function traceRow(release: Release, { table, split, path, line, row: found }: Found): Promise<Trace> {
  const row = { table: table.name, split, id: table.id(found), path, line };
  const { sources = [], novel, chapters = [], trajectory } = table.links(found);
  if (novel === undefined) return { row, chapters: [], origins: await originsOf(release, sources) };
  const { novel_id, title, author, has_text, source_ref } = await novelOf(release, novel);
  return {
    row,
    trajectory_id: trajectory,
    novel: { novel_id, title, author, has_text, locator: source_ref.locator },
    chapters: await chaptersOf(release, novel, new Set(chapters)),
    generated: await generatedBy(release, found),
    origins: [
      ...(await originsOf(release, [source_ref.source_id], source_ref.file)),
      ...(await originsOf(release, sources)),
    ],
  };
}

async function novelOf(release: Release, id: string): Promise<NovelRow> {
  const [novel] = await findRows(release, { table: NOVELS, value: id, accept: (row) => row.novel_id === id });
  if (novel) return novel.row;
  throw new Failure("not_found", `the row leads to the novel ${id}, which is not in ${release.address}`, {
    hint: release.partial
      ? "This is a partial copy. Pull --table novels,chapters into it too."
      : "`novel-feedback verify` shows all that is wrong with the release.",
  });
}

async function chaptersOf(release: Release, novel: string, ids: Set<string>): Promise<Trace["chapters"]> {
  if (ids.size === 0) return [];
  const accept = ({ chapter_id }: ChapterRow): boolean => ids.has(chapter_id);
  const chapters = await findRows(release, { table: CHAPTERS, value: novel, accept, oneFile: true });
  return chapters.map(({ row: { chapter_id, locator } }) => ({ chapter_id, locator }));
}

function originsOf(release: Release, ids: string[], onlyFile?: string): Promise<Origin[]> {
  const sources = release.manifest.sources.filter(({ id }) => ids.includes(id));
  return inParallel(sources, async (source) => {
    const { id, access, fetched, license, agreement, reason } = source;
    const files = await inParallel(
      source.files.filter(({ name }) => onlyFile === undefined || name === onlyFile),
      async (file) => {
        const { name, url, sha256, bytes } = file;
        return { name, url, sha256, bytes, raw: await storedKey(release, source, file) };
      },
    );
    return { source_id: id, access, fetched, license, agreement, reason, files };
  });
}

async function storedKey(
  { manifest, home }: Release,
  source: SourceEntry,
  { sha256 }: SourceFile,
): Promise<string | undefined> {
  if (!source.fetched || !sha256) return undefined;
  if (!isPersonal(source) || manifest.generator.simulator_version === 1) return keys.raw(sha256);
  // An erasure moves or removes a personal file's copy, which only its store knows.
  const copy = home && (await findCopy(home.store, source.id, sha256));
  return copy ? copy.stored?.key : keys.home(source.id) + keys.raw(sha256);
}

function unknownId({ name, manifest, partial }: Release, id: string): Failure {
  if (manifest.parameters.exclude.includes(id)) {
    return new Failure("not_found", `${id} is excluded from ${name}`, {
      hint: "Trace it in an earlier version.",
    });
  }
  return new Failure("not_found", `no row of ${name} has the id ${JSON.stringify(id)}`, {
    details: partial ? [`this partial copy holds only ${describeSelection(partial)}`] : undefined,
    hint: "Give the id of a novel, work, chapter, trajectory, user, example, pair or source, CHAPTER#PARAGRAPH, a trope's name, or a generated sentence.",
  });
}
