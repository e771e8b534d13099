// The Qidian-Webnovel corpus: its book list, its counts of comments by paragraph, and the comments themselves.
import { CommentPrior } from "../../../schemas/priors.ts";
import { Failure } from "../../errors.ts";
import { MIB } from "../../io/formats/limits.ts";
import { jsonLines, valuesOf } from "../../io/store/objects.ts";
import type { Store } from "../../io/store/store.ts";
import type { Workspace } from "../../io/store/workspace.ts";
import { eachLine } from "../batches.ts";
import type { MergedSource, MergeFile, RecordKind, TableRow } from "../kind.ts";
import type { MergeResult } from "../parsed.ts";
import {
  type BookLine,
  bookList,
  type CommentLine,
  type CountLine,
  comments,
  paragraphCounts,
} from "./shapes.ts";
import { Site } from "./site.ts";

/** A file's rows may come in any order, so it is held whole. The corpus has a file a book. */
const MAX_ROWS_A_FILE = 3_000_000;

export default {
  yields: ["comment_priors"],
  bytesASecond: 15e6,
  shapes: [comments, paragraphCounts, bookList],
  partBytes: 32 * MIB,
  partials: { merge, rows },
} satisfies RecordKind;

async function merge(files: MergeFile[], workspace: Workspace): Promise<MergeResult> {
  const { store } = workspace;
  const listed = new Map<string, CommentPrior["site"]>();
  await eachLine<BookLine>(store, files, bookList, ([qidian, webnovel]) => {
    if (qidian) listed.set(qidian, "qidian");
    if (webnovel) listed.set(webnovel, "webnovel");
  });
  const sites = new Map<string, Site>();
  function siteOf(book: string): Site {
    const name = listed.get(book) ?? "unlisted";
    return sites.get(name) ?? (sites.set(name, new Site()).get(name) as Site);
  }
  for (const file of files) {
    for (const { book, chapter, paragraphs } of await chaptersOf(store, file))
      siteOf(book).addChapter(book, chapter, paragraphs);
  }
  await eachLine<CommentLine>(store, files, comments, (comment) => siteOf(comment[0]).addComment(comment));
  const priors = CommentPrior.shape.site.options.flatMap((site) => {
    const prior = sites.get(site)?.prior();
    return prior && (prior.chapters > 0 || prior.written) ? [{ site, ...prior }] : [];
  });
  return { merged: await workspace.save("priors.jsonl", jsonLines(priors)), notes: [] };
}

type Chapter = { book: string; chapter: string; paragraphs: Map<string, number> };

/** A paragraph that is listed twice was fetched twice, and the larger count stands. */
async function chaptersOf(store: Store, file: MergeFile): Promise<Iterable<Chapter>> {
  const chapters = new Map<string, Chapter>();
  let rows = 0;
  await eachLine<CountLine>(store, [file], paragraphCounts, ([book, chapter, paragraph, count]) => {
    if (++rows > MAX_ROWS_A_FILE) {
      throw new Failure("limit_exceeded", `${file.name} has over ${MAX_ROWS_A_FILE} rows of counts`, {
        hint: "Save each book as a file of its own, as the corpus does.",
      });
    }
    const found = chapters.get(`${book} ${chapter}`) ?? { book, chapter, paragraphs: new Map() };
    chapters.set(`${book} ${chapter}`, found);
    found.paragraphs.set(paragraph, Math.max(count, found.paragraphs.get(paragraph) ?? 0));
  });
  return chapters.values();
}

async function* rows(sources: MergedSource[], store: Store): AsyncGenerator<TableRow> {
  for (const { source_id, merged } of sources) {
    for await (const prior of valuesOf<object>(store.read(merged.key)))
      yield { table: "comment_priors", split: "train", row: { source_id, ...prior } };
  }
}
