import type { Fields } from "../../io/formats/fields.ts";
import { linePattern } from "../../io/formats/json-line-pattern.ts";
import type { RecordSink } from "../../io/formats/records.ts";
import { searchableLength } from "./review-text.ts";
import type { Tally } from "./tally.ts";

const ID = String.raw`"([\da-f]{1,64})"`;

const REVIEW_KEY = '"review_text":';

/** The pattern sees a line without its review, which is most of it and is checked more cheaply. */
const VALUES = new Map([
  ["user_id", ID],
  ["book_id", ID],
  ["rating", "([0-5])"],
  ["review_text", '""'],
]);

/** Text with two words is neither blank nor a way to write that there is none, whatever its escapes stand for. */
const TWO_WORDS = / [a-z]+ [a-z]/;

/** A pattern's stack grows with the escapes in a line. */
const MAX_LINE_LENGTH = 1 << 16;
const MAX_FIELDS = 64;

/** Tallies reviews whose lines are laid out as the first review's is, as the 15 million of UCSD's file are. */
export function reviewLines(tally: Tally): RecordSink["lines"] {
  let pattern: RegExp | undefined;
  let [user, book, rating] = [0, 0, 0];
  return {
    learn(fields: Fields): void {
      // Only the general path reads `is_read`.
      if (pattern || fields.review_text === undefined || "is_read" in fields) return;
      const names = Object.keys(fields);
      if (names.length > MAX_FIELDS) return;
      const captured = names.filter((name) => VALUES.has(name) && name !== "review_text");
      [user, book, rating] = [...VALUES.keys()].map((name) => captured.indexOf(name) + 1);
      pattern = linePattern(names, VALUES);
    },
    add(bytes: Buffer, start: number, end: number): boolean {
      if (!pattern || end - start > MAX_LINE_LENGTH) return false;
      // All that is looked for is ASCII, so other characters can stay as their bytes.
      const line = bytes.toString("latin1", start, end);
      const key = line.indexOf(REVIEW_KEY);
      const open = key < 0 ? 0 : line.indexOf('"', key + REVIEW_KEY.length) + 1;
      const close = open === 0 ? -1 : open + searchableLength(bytes, start + open, end);
      if (close < open) return false;
      const review = line.slice(open, close);
      const found = pattern.exec(line.slice(0, open) + line.slice(close));
      if (!found || !TWO_WORDS.test(review)) return false;
      const stars = Number(found[rating]);
      tally.addRating(found[user], found[book], stars);
      tally.addReview(review, stars);
      return true;
    },
  };
}
