// Ways to hold out some of one person's ratings.
import type { Book, BookRating } from "./panel.ts";

export type Trial = { known: BookRating[]; unseen: BookRating[] };

/** Ratings of one group are never on both sides of a trial. */
export type Grouping = (one: BookRating) => number;

export const BY_NOVEL: Grouping = ({ book }) => book;

export function byAuthor(books: Book[]): Grouping {
  return ({ book }) => books[book].author;
}

const LEAST_KNOWN = 3;

/** Each group in turn is unseen, and all the rest is known. */
export function leavingOut(rated: BookRating[], groupOf: Grouping): Trial[] {
  return [...new Set(rated.map(groupOf))]
    .map((group) => ({
      known: rated.filter((one) => groupOf(one) !== group),
      unseen: rated.filter((one) => groupOf(one) === group),
    }))
    .filter(({ known }) => known.length >= LEAST_KNOWN);
}

/** Each run of `count` ratings in turn is known, and the other groups are unseen. */
export function knowing(count: number, rated: BookRating[], groupOf: Grouping): Trial[] {
  return Array.from({ length: Math.floor(rated.length / count) }, (_, run) => {
    const known = rated.slice(run * count, (run + 1) * count);
    const groups = new Set(known.map(groupOf));
    return { known, unseen: rated.filter((one) => !groups.has(groupOf(one))) };
  });
}
