// The shapes with a row for each book on a reader's shelves.

import { BadRecord } from "../../io/formats/faults.ts";
import type { Fields } from "../../io/formats/fields.ts";
import type { RecordSink } from "../../io/formats/records.ts";
import { flagOf, hasDate, idOf, isMissing, smallNumberOf } from "../../io/formats/values.ts";
import type { Shape } from "../kind.ts";
import type { ParseInput } from "../parsed.ts";
import { numberRows } from "./number-rows.ts";
import { type Stage, stageOfShelf } from "./shelves.ts";
import type { Tally } from "./tally.ts";
import { ID_SETS, tallying } from "./tallying.ts";

const RATED = ["user_id", "book_id", "rating"];
const UCSD_ONLY = ["review_text", "review_sentences", "review_id", "date_added", "read_at", "started_at"];

function idSetOfRatings(columns: string[], sample: Fields[]): string {
  const hashedUsers = sample.some(
    ({ user_id }) => typeof user_id === "string" && /^[\da-f]{32}$/i.test(user_id.trim()),
  );
  if (hashedUsers || UCSD_ONLY.some((name) => columns.includes(name))) return ID_SETS.ucsd;
  return columns.includes("is_read") ? ID_SETS.ucsdCsv : ID_SETS.goodbooks;
}

function ratingShape(name: string, marks: string[]): Shape {
  return { name, needs: [...RATED, ...marks], idSet: idSetOfRatings, open: tallying(ratingSink) };
}

export const reviews = ratingShape("reviews", ["review_text"]);
export const spoilerReviews = ratingShape("spoiler_reviews", ["review_sentences"]);
export const ratings = ratingShape("ratings", []);

function ratingSink(tally: Tally, { layout }: ParseInput): RecordSink {
  return {
    add(fields) {
      const { user, book, rating, stage, review } = ratingRow(fields);
      tally.addRating(user, book, rating);
      tally.addReview(review, rating);
      if (stage) tally.sums.funnel[stage]++;
    },
    numbers: numberRows(tally, layout.columns),
  };
}

type Shelved = { book: string; rating: number; stage: Stage | undefined; review: string };

export function ratingRow(fields: Fields): Shelved & { user: string } {
  return {
    user: idOf(fields.user_id, "user_id"),
    book: idOf(fields.book_id, "book_id"),
    rating: starsOf(fields.rating, "rating"),
    stage: stageOfInteraction(fields),
    review: reviewOf(fields.review_text ?? sentencesOf(fields.review_sentences)),
  };
}

/** 0 means unrated, and so does an empty value. */
function starsOf(value: unknown, column: string): number {
  if (value === undefined) throw new BadRecord(`${column} is missing`);
  const stars = smallNumberOf(value);
  if (Number.isInteger(stars) && stars >= 0 && stars <= 5) return stars;
  if (isMissing(value)) return 0;
  throw new BadRecord(`${column} is not a whole number from 0 to 5`);
}

/** These rows cannot show that a book was abandoned: it stays started and unread. */
function stageOfInteraction(fields: Fields): Stage | undefined {
  const read = flagOf(fields.is_read, "is_read");
  if (read === undefined) return undefined;
  if (read) return "finished";
  return hasDate(fields.started_at) ? "reading" : "to_read";
}

/** A review is only searched for words and never kept, so half an emoji in it does no harm. */
function reviewOf(value: unknown): string {
  if (isMissing(value)) return "";
  if (typeof value === "object") throw new BadRecord("the review is not text");
  return String(value);
}

/** The spoiler file has pairs of a flag and a sentence. */
function sentencesOf(value: unknown): unknown {
  if (!Array.isArray(value)) return value;
  if (!value.every((pair) => Array.isArray(pair) && typeof pair[1] === "string")) {
    throw new BadRecord("review_sentences is not a list of [flag, sentence]");
  }
  return value.map(([, sentence]) => sentence).join(" ");
}

export const toRead: Shape = {
  name: "to_read",
  needs: ["user_id", "book_id"],
  // With more columns it may be ratings under a name that we do not know, which must not pass for wishes.
  fits: (columns) => columns.filter((name) => name !== "").length === 2,
  idSet: idSetOfRatings,
  open: tallying((tally) => ({
    add(fields) {
      idOf(fields.user_id, "user_id");
      idOf(fields.book_id, "book_id");
      tally.sums.funnel.to_read++;
    },
  })),
};

/** One person's export of their library. The file stands for the user. */
export const library: Shape = {
  name: "library_export",
  needs: ["book_id", "my_rating"],
  confidential: true,
  idSet: () => ID_SETS.libraries,
  open: tallying((tally, { file }) => ({
    add(fields) {
      const { book, rating, review, stage } = libraryRow(fields);
      tally.addRating(file.sha256, book, rating);
      tally.addReview(review.replace(/<br\s*\/?>/gi, " "), rating);
      if (stage) tally.sums.funnel[stage]++;
    },
  })),
};

export function libraryRow(fields: Fields): Shelved {
  return {
    book: idOf(fields.book_id, "Book Id"),
    rating: starsOf(fields.my_rating, "My Rating"),
    review: reviewOf(fields.my_review),
    stage: stageInLibrary(fields),
  };
}

/** Many people leave a book on "read" and add a shelf such as "dnf", so that one wins. */
function stageInLibrary({ exclusive_shelf, bookshelves, date_read }: Fields): Stage | undefined {
  const shelves = [exclusive_shelf, bookshelves].flatMap((names) =>
    typeof names === "string" ? names.split(",") : [],
  );
  const stages = shelves.flatMap((name) => stageOfShelf(name) ?? []);
  if (stages.includes("abandoned")) return "abandoned";
  return stages[0] ?? (hasDate(date_read) ? "finished" : undefined);
}
