import type { RatingPrior, TropePrior } from "../../../schemas/priors.ts";
import { keys } from "../../io/store/layout.ts";
import type { Store } from "../../io/store/store.ts";
import { readChapterTexts, readParsedNovels } from "../novel-parts.ts";
import type { Layout, ParsedNovel, ParseResult, RawFile } from "../parsed.ts";
import { type Ingested, ingestFile, inWorkspace } from "./in-process.ts";
import { mergeSource } from "./merge.ts";
import { MAX_EXAMPLES } from "./quarantine.ts";
import { type Priors, priorsOf } from "./rows.ts";
import type { SplitOptions } from "./split.ts";

export type NovelOutline = Omit<ParsedNovel, "chapters"> & {
  chapters: { title: string; locator: string; length: number; paragraphs: number }[];
};

/** What a build would make of one file that is alone in its source. */
export type Inspection = Omit<ParseResult, "quarantine" | "novels" | "partial"> & {
  layout: Omit<Layout, "notes">;
  novels: NovelOutline[];
  rating_priors: RatingPrior[];
  trope_priors: TropePrior[];
};

export async function inspectFile(store: Store, file: RawFile, options?: SplitOptions): Promise<Inspection> {
  const ingested = await ingestFile(store, file, options);
  const { results } = ingested;
  const { notes: _, ...layout } = ingested.layout;
  const sum = (count: (result: ParseResult) => number): number =>
    results.reduce((total, result) => total + count(result), 0);
  const reasons = [...new Set(results.flatMap((result) => Object.keys(result.quarantine_reasons)))].sort();
  const { ratingPriors, tropePriors, notes } = await priorsOfFile(store, file, ingested);
  return {
    layout,
    records_in: sum((result) => result.records_in),
    records_kept: sum((result) => result.records_kept),
    records_quarantined: sum((result) => result.records_quarantined),
    quarantine_reasons: Object.fromEntries(
      reasons.map((reason) => [reason, sum((result) => result.quarantine_reasons[reason] ?? 0)]),
    ),
    quarantine_examples: results.flatMap((result) => result.quarantine_examples).slice(0, MAX_EXAMPLES),
    notes: [...new Set([...results.flatMap((result) => result.notes), ...notes])],
    novels: await outlines(store, results),
    rating_priors: ratingPriors,
    trope_priors: tropePriors,
  };
}

async function priorsOfFile(
  store: Store,
  file: RawFile,
  { layout, results }: Ingested,
): Promise<Priors & { notes: string[] }> {
  const partials = results.flatMap(({ partial }) => partial ?? []);
  if (partials.length === 0) return { ratingPriors: [], tropePriors: [], notes: [] };
  const { kind, name, sha256 } = file;
  const { merged, notes } = await inWorkspace(store, keys.task("merge", sha256), (workspace) =>
    mergeSource({ kind, files: [{ name, sha256, layout, partials }] }, workspace),
  );
  return { ...(await priorsOf(store, [{ source_id: kind, kind, withText: true, merged }])), notes };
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
