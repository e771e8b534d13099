// Ways to hold out some of one person's verdicts.
import type { Book, Verdict } from "./panel.ts";

export type Trial = { known: Verdict[]; unseen: Verdict[] };

/** Verdicts of one group are never on both sides of a trial. */
export type Grouping = (verdict: Verdict) => number;

export const BY_NOVEL: Grouping = ({ book }) => book;

export function byAuthor(books: Book[]): Grouping {
  return ({ book }) => books[book].author;
}

const LEAST_KNOWN = 3;

/** Each group in turn is unseen, and all the rest is known. */
export function leavingOut(verdicts: Verdict[], groupOf: Grouping): Trial[] {
  return [...new Set(verdicts.map(groupOf))]
    .map((group) => ({
      known: verdicts.filter((verdict) => groupOf(verdict) !== group),
      unseen: verdicts.filter((verdict) => groupOf(verdict) === group),
    }))
    .filter(({ known }) => known.length >= LEAST_KNOWN);
}

/** Each run of `count` verdicts in turn is known, and the other groups are unseen. */
export function knowing(count: number, verdicts: Verdict[], groupOf: Grouping): Trial[] {
  return Array.from({ length: Math.floor(verdicts.length / count) }, (_, run) => {
    const known = verdicts.slice(run * count, (run + 1) * count);
    const groups = new Set(known.map(groupOf));
    return { known, unseen: verdicts.filter((verdict) => !groups.has(groupOf(verdict))) };
  });
}
