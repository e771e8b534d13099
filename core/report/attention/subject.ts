// What a problem is about, in the words that its reader knows it by.
import type { SourceEntry, SourceFile } from "../../../schemas/release.ts";
import type { Span } from "../model.ts";
import { count } from "../numbers.ts";
import type { Book } from "../samples/books.ts";

const MAX_TITLES = 3;

export function titlesOf(books: Book[]): string {
  const titles = books.slice(0, MAX_TITLES).map(({ title }) => `“${title}”`);
  const more = books.length - titles.length;
  return titles.join(", ") + (more > 0 ? ` and ${count(more)} more` : "");
}

/** `member` is a file within a zip. */
export function placeOf({ id }: SourceEntry, { name }: SourceFile, member?: string): Span[] {
  return [...(member ? [{ code: member }, " in "] : []), { code: name }, " of the source ", { code: id }];
}
