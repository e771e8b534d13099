// Puts back the text that the licence gate withheld, by parsing the user's own raw files as the build did.

import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { ChapterText } from "../../../schemas/novels.ts";
import { type ChapterRow, NovelRow } from "../../../schemas/novels.ts";
import type { TropePrior } from "../../../schemas/priors.ts";
import type { SourceEntry, SourceFile } from "../../../schemas/release.ts";
import { Failure } from "../../errors.ts";
import { novelId } from "../../licensing/ids.ts";
import { novelsWithText } from "../../sources/ingest/in-process.ts";
import { inspectFile } from "../../sources/ingest/inspection.ts";
import { KIND_NAMES, loadKind } from "../../sources/kinds.ts";
import { joinName } from "../../sources/novelupdates/entries.ts";
import { describeNovel } from "../../text/features/describe.ts";
import type { Release } from "../read/open.ts";
import { readRows } from "../read/rows.ts";
import { findOwnFiles, type OwnFile, type RawPlaces } from "./raw-files.ts";

type Row = Record<string, unknown>;

/** For each table that has withheld text, what gives a row its text back. */
export type Rejoiners = Partial<Record<string, (row: Row) => Row | Promise<Row>>>;

type Chapter = ChapterText & { locator: string; length: number };

/** Chapters come by split and raw files by source, so each novel's text waits in a file under `scratch`. */
export async function prepareRejoining(
  release: Release,
  places: RawPlaces,
  scratch: string,
): Promise<Rejoiners> {
  const novels = await withheldNovels(release);
  const kinds = await Promise.all(KIND_NAMES.map(loadKind));
  const tropeKinds = KIND_NAMES.filter((_, i) => kinds[i].defines);
  const own = await findOwnFiles(filesNeeded(release, novels, tropeKinds), places);
  const ids = new Set(novels.map(({ novel_id }) => novel_id));
  const definitions = new Map<string, string>();
  const unmet = new Set(ids);
  for (const raw of own) {
    if (tropeKinds.includes(raw.file.kind)) {
      for (const trope of (await inspectFile(raw.file, raw.read)).trope_priors)
        definitions.set(keyOf(trope), definitions.get(keyOf(trope)) || trope.definition);
    } else {
      for await (const { id, chapters } of novelsOf(raw)) {
        if (unmet.delete(id)) await writeFile(join(scratch, id), JSON.stringify(chapters));
      }
    }
  }
  for (const id of unmet) throw parsedOtherwise(id);
  const chaptersOf = lastRead(scratch);
  return {
    novels: (row) => ({ ...row, has_text: true }),
    chapters: async (row) => {
      const chapter = row as ChapterRow;
      return ids.has(chapter.novel_id) ? withText(chapter, await chaptersOf(chapter.novel_id)) : row;
    },
    trope_priors: (row) => {
      const trope = row as TropePrior;
      return { ...row, definition: trope.definition || (definitions.get(keyOf(trope)) ?? "") };
    },
  };
}

async function withheldNovels(release: Release): Promise<NovelRow[]> {
  const splits = new Set(
    release.held.filter(({ table }) => table === "novels" || table === "chapters").map(({ split }) => split),
  );
  const novels: NovelRow[] = [];
  for (const split of splits) {
    for await (const novel of readRows(release, "novels", NovelRow, split))
      if (!novel.has_text) novels.push(novel);
  }
  return novels;
}

function filesNeeded(
  { manifest, held }: Release,
  novels: NovelRow[],
  tropeKinds: string[],
): [SourceEntry, SourceFile][] {
  const named = new Set(novels.map(({ source_ref }) => `${source_ref.source_id}::${source_ref.file}`));
  const tropes = held.some(({ table }) => table === "trope_priors");
  return manifest.sources
    .filter(({ fetched, license }) => fetched && license.publish === "derived")
    .flatMap((source) => source.files.map((file): [SourceEntry, SourceFile] => [source, file]))
    .filter(([{ id, kind = "" }, { name }]) =>
      tropeKinds.includes(kind) ? tropes : named.has(`${id}::${name}`),
    );
}

async function* novelsOf({
  source_id,
  file,
  read,
}: OwnFile): AsyncGenerator<{ id: string; chapters: Chapter[] }> {
  const repeats = new Map<string, number>();
  for await (const { novel, texts } of novelsWithText(file, read)) {
    const repeat = repeats.get(novel.name) ?? 0;
    repeats.set(novel.name, repeat + 1);
    const chapters = describeNovel(novel, texts).map(({ length }, i) => ({
      ...texts[i],
      ...novel.chapters[i],
      length,
    }));
    yield { id: novelId(source_id, file.name, novel.name, repeat), chapters };
  }
}

function keyOf({ kind, name }: TropePrior): string {
  return `${kind} ${joinName(name)}`;
}

/** A novel's chapters lie together, so one novel in memory is enough. */
function lastRead(scratch: string): (id: string) => Promise<Chapter[]> {
  let last: { id: string; chapters: Chapter[] } | undefined;
  return async (id) => {
    if (last?.id !== id) last = { id, chapters: JSON.parse(await readFile(join(scratch, id), "utf8")) };
    return last.chapters;
  };
}

function withText(row: ChapterRow, chapters: Chapter[]): ChapterRow {
  const chapter: Chapter | undefined = chapters[row.index - 1];
  const fits =
    chapter?.locator === row.locator &&
    chapter.length === row.length &&
    chapter.paragraphs.length === row.paragraphs.length;
  if (!fits) throw parsedOtherwise(row.chapter_id);
  const paragraphs = row.paragraphs.map(({ id }, i) => ({ id, text: chapter.paragraphs[i] }));
  return { ...row, title: chapter.title, paragraphs };
}

function parsedOtherwise(id: string): Failure {
  return new Failure("code_mismatch", `this novel-feedback does not find ${id} where the build did`, {
    hint: "Export with the version that `generator` in public_manifest.json names.",
  });
}
