import type { RatingPrior, TropePrior } from "../../../schemas/priors.ts";
import type { Store } from "../../io/store/store.ts";
import { readChapterTexts, readParsedNovels } from "../novel-parts.ts";
import type { Layout, ParsedNovel, ParseResult, RawFile, Totals } from "../parsed.ts";
import { totalsOf } from "../parsed.ts";
import type { RawReader } from "./in-process.ts";
import { ingestFile, inWorkspace, ScratchStore } from "./in-process.ts";
import { mergeSource, rowsOfSources } from "./merge.ts";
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
};

export async function inspectFile(
  file: RawFile,
  read: RawReader,
  options?: SplitOptions,
): Promise<Inspection> {
  const store = await ScratchStore.create(read);
  return inspectIn(store, file, options).finally(() => store.discard());
}

async function inspectIn(store: Store, file: RawFile, options?: SplitOptions): Promise<Inspection> {
  const { layout, results } = await ingestFile(store, file, options);
  const totals = totalsOf(results);
  const tables: Record<string, object[]> = {};
  const partials = results.flatMap(({ partial }) => partial ?? []);
  if (partials.length > 0) {
    const { kind, name, sha256 } = file;
    const { merged, notes } = await inWorkspace(store, `merge/${sha256}/`, (workspace) =>
      mergeSource({ kind, files: [{ name, sha256, layout, partials }] }, workspace),
    );
    totals.notes.push(...notes);
    for await (const found of rowsOfSources(store, [{ source_id: kind, kind, withText: true, merged }])) {
      tables[found.table] ??= [];
      tables[found.table].push(found.row);
    }
  }
  const { notes: _, ...written } = layout;
  const novels = await outlines(store, results);
  return { layout: written, ...totals, novels, rating_priors: [], trope_priors: [], ...tables };
}

async function outlines(store: Store, results: ParseResult[]): Promise<NovelOutline[]> {
  const found: NovelOutline[] = [];
  for (const { novels } of results) {
    if (!novels) continue;
    const titles: string[] = [];
    // A slice of a string keeps all of it in memory, and a copy does not.
    for await (const { title } of readChapterTexts(store, novels.text))
      titles.push(Buffer.from(title).toString());
    let next = 0;
    for await (const novel of readParsedNovels(store, novels.facts)) {
      const chapters = novel.chapters.map(({ locator, traits: { length, paragraph_count } }) => ({
        title: titles[next++],
        locator,
        length,
        paragraphs: paragraph_count,
      }));
      found.push({ ...novel, chapters });
    }
  }
  return found;
}
