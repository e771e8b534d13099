import type { Fields } from "../../io/formats/fields.ts";
import { linePattern, stringContent } from "../../io/formats/json-line-pattern.ts";
import type { RecordSink } from "../../io/formats/records.ts";
import type { Tally } from "./tally.ts";

const ID = String.raw`"([\da-f]{1,64})"`;

/**
 * A review is searched with its escapes left in, so these are the ones that cannot make or hide a cue:
 * none stands for printable ASCII in hex, and none that ends in a letter or digit runs into a word.
 */
const HARMLESS_ESCAPE = String.raw`["\\/]|(?:[bfnrt]|u(?!00[2-7])[\da-fA-F]{4})(?![a-zA-Z])`;

const VALUES = new Map([
  ["user_id", ID],
  ["book_id", ID],
  ["rating", "([0-5])"],
  ["review_text", `"(${stringContent(HARMLESS_ESCAPE)})"`],
]);

/** Text with two words is neither blank nor a way to write that there is none, whatever its escapes stand for. */
const TWO_WORDS = / [a-z]+ [a-z]/;

/** A pattern's stack grows with the escapes in a line. */
const MAX_LINE_LENGTH = 1 << 16;
const MAX_FIELDS = 64;

/** Tallies reviews whose lines are laid out as the first review's is, as the 15 million of UCSD's file are. */
export function reviewLines(tally: Tally): RecordSink["lines"] {
  let pattern: RegExp | undefined;
  let [user, book, rating, review] = [0, 0, 0, 0];
  return {
    learn(fields: Fields): void {
      // Only the general path reads `is_read`.
      if (pattern || fields.review_text === undefined || "is_read" in fields) return;
      const names = Object.keys(fields);
      if (names.length > MAX_FIELDS) return;
      const captured = names.filter((name) => VALUES.has(name));
      [user, book, rating, review] = [...VALUES.keys()].map((name) => captured.indexOf(name) + 1);
      pattern = linePattern(names, VALUES);
    },
    add(line: string): boolean {
      const found = line.length <= MAX_LINE_LENGTH && pattern?.exec(line);
      if (!found || !TWO_WORDS.test(found[review])) return false;
      const stars = Number(found[rating]);
      tally.addRating(found[user], found[book], stars);
      tally.addReview(found[review], stars);
      return true;
    },
  };
}
