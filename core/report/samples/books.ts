// The titles of the released novels that came from some raw files.
import type { NovelRow } from "../../../schemas/novels.ts";
import type { SourceEntry, SourceFile } from "../../../schemas/release.ts";
import { inParallel } from "../../io/store/objects.ts";
import { filesOf, headOf, type Tables } from "./scan.ts";

export type Book = Pick<NovelRow, "novel_id" | "title"> & { locator: string };

/** A novel that the licence gate kept back is not among them, so its title cannot be shown. */
export type BooksOf = (source: SourceEntry, file: SourceFile) => Book[];

/** It reads the whole novels table, but only if some file is wanted. */
export async function readBooks(
  tables: Tables,
  isWanted: (source: SourceEntry, file: SourceFile) => boolean,
): Promise<BooksOf> {
  const wanted = tables.manifest.sources.flatMap((source) =>
    source.files.filter((file) => isWanted(source, file)).map(({ name }) => `${source.id}::${name}`),
  );
  const books = new Map(wanted.map((key): [string, Book[]] => [key, []]));
  const found = await inParallel(wanted.length > 0 ? filesOf(tables, "novels") : [], async (part) => {
    const rows = await headOf<NovelRow>(tables, part, Number.POSITIVE_INFINITY);
    return rows.flatMap(({ novel_id, title, source_ref: { source_id, file, locator } }) => {
      const shelf = books.get(`${source_id}::${file}`);
      return shelf ? { shelf, book: { novel_id, title, locator } } : [];
    });
  });
  for (const { shelf, book } of found.flat()) shelf.push(book);
  return ({ id }, { name }) => books.get(`${id}::${name}`) ?? [];
}
