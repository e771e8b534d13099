import type { CommentPrior, LengthPrior, RatingPrior, TropePrior } from "../../../schemas/priors.ts";
import { within } from "../../errors.ts";
import type { Store } from "../../io/store/store.ts";
import { describeNovel } from "../../text/features/describe.ts";
import { readNovelsWithText } from "../novel-parts.ts";
import type { Layout, ParsedNovel, ParseResult, RawFile, Totals } from "../parsed.ts";
import { totalsOf, wholeLayout } from "../parsed.ts";
import type { Ingested, RawReader } from "./in-process.ts";
import { ingestFile, inWorkspace, ScratchStore } from "./in-process.ts";
import { filesToMerge, mergeSource, rowsOfSources } from "./merge.ts";
import type { SplitOptions } from "./split.ts";

export type NovelOutline = Omit<ParsedNovel, "chapters"> & {
  chapters: { title: string; locator: string; length: number; paragraphs: number }[];
};

/** What a build would make of one file that is alone in its source. Its rows stand under their table's name. */
export type Inspection = Totals & {
  layout: Omit<Layout, "notes">;
  novels: NovelOutline[];
  rating_priors: RatingPrior[];
  trope_priors: TropePrior[];
  length_priors?: LengthPrior[];
  comment_priors?: CommentPrior[];
};

export function inspectFile(file: RawFile, read: RawReader, options?: SplitOptions): Promise<Inspection> {
  return inspectFiles([{ file, read }], options);
}

/** For the files of a folder, which are one source. Their notes and errors name them. */
export async function inspectFiles(
  files: { file: RawFile; read: RawReader }[],
  options?: SplitOptions,
): Promise<Inspection> {
  let current = files[0];
  const store = await ScratchStore.create((range) => current.read(range));
  try {
    const all: (Ingested & { file: RawFile })[] = [];
    for (current of files) {
      const { file } = current;
      const name = files.length > 1 ? file.name : "";
      const ingested = await within(name, () => ingestFile(store, file, options));
      if (name)
        for (const result of ingested.results) result.notes = result.notes.map((note) => `${note} (${name})`);
      all.push({ ...ingested, file });
    }
    return await summarise(store, all);
  } finally {
    await store.discard();
  }
}

async function summarise(store: Store, all: (Ingested & { file: RawFile })[]): Promise<Inspection> {
  const results = all.flatMap((ingested) => ingested.results);
  const totals = totalsOf(results);
  const tables: Record<string, object[]> = {};
  const files = all.flatMap((ingested) => filesToMerge(ingested.file, ingested, ingested.results));
  if (files.length > 0) {
    const { kind, sha256 } = all[0].file;
    const { merged, notes } = await inWorkspace(store, `merge/${sha256}/`, (workspace) =>
      mergeSource({ kind, files }, workspace),
    );
    totals.notes.push(...notes);
    for await (const found of rowsOfSources(store, [{ source_id: kind, kind, withText: true, merged }])) {
      tables[found.table] ??= [];
      tables[found.table].push(found.row);
    }
  }
  const { notes: _, ...written } = all.length > 1 ? wholeLayout("folder", []) : all[0].layout;
  const novels = await outlines(store, results);
  return { layout: written, ...totals, novels, rating_priors: [], trope_priors: [], ...tables };
}

async function outlines(store: Store, results: ParseResult[]): Promise<NovelOutline[]> {
  const found: NovelOutline[] = [];
  for (const { novels } of results) {
    if (!novels) continue;
    for await (const { novel, texts } of readNovelsWithText(store, novels)) {
      const chapters = describeNovel(novel, texts).map(({ length, paragraph_count }, i) => ({
        // A slice of a string keeps all of it in memory, and a copy does not.
        title: Buffer.from(texts[i].title).toString(),
        locator: novel.chapters[i].locator,
        length,
        paragraphs: paragraph_count,
      }));
      found.push({ ...novel, chapters });
    }
  }
  return found;
}
