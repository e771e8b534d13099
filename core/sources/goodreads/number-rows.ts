import { BATCH_ROWS, MAX_PLAIN_NUMBER } from "../../io/formats/csv-numbers.ts";
import type { RecordSink } from "../../io/formats/records.ts";
import { DENSE_IDS } from "./id-totals.ts";
import { RATING_BITS } from "./rating-list.ts";
import type { Tally } from "./tally.ts";

const MAXIMA = new Map([
  ["rating", 5],
  ["is_read", 1],
]);

/** Columns that matter even when they hold a number, and that only the general path reads. */
const NOT_NUMBERS = ["review_text", "review_sentences", "started_at"];

/** The largest value of each column, or undefined if rows of these columns cannot be read as numbers alone. */
export function numberLimits(columns: string[]): number[] | undefined {
  if (NOT_NUMBERS.some((name) => columns.includes(name))) return undefined;
  return columns.map((name) => MAXIMA.get(name) ?? MAX_PLAIN_NUMBER);
}

/** Tallies ratings whose rows are whole numbers only, as the 228 million of UCSD's CSV are. */
export function numberRows(tally: Tally, columns: string[]): RecordSink["numbers"] {
  const maxima = numberLimits(columns);
  if (!maxima) return undefined;
  const [user, book, rating, isRead] = ["user_id", "book_id", "rating", "is_read"].map((name) =>
    columns.lastIndexOf(name),
  );
  const places = { width: columns.length, user, book, rating, isRead };
  const rated = {
    users: new Int32Array(BATCH_ROWS),
    books: new Uint32Array(BATCH_ROWS),
    ratings: new Uint8Array(BATCH_ROWS),
  };
  return {
    maxima,
    add: (values, rows) => addRows(tally, values, rows, places, rated),
  };
}

/** The number of columns, and the index of each that is used; -1 if the file lacks it. */
type Places = Record<"width" | "user" | "book" | "rating" | "isRead", number>;

/** Room for the rows of a batch that have a rating. */
type Rated = { users: Int32Array; books: Uint32Array; ratings: Uint8Array };

function addRows(tally: Tally, values: Int32Array, rows: number, places: Places, rated: Rated): void {
  const { width, user, book, rating, isRead } = places;
  const { users, books, ratings } = rated;
  const { stars, funnel } = tally.sums;
  let count = 0;
  let finished = 0;
  let listed = 0;
  const [denseIds, ratingBits] = [DENSE_IDS, RATING_BITS];
  // The rated rows are gathered first, with no branch on the rating for the processor to guess wrong.
  for (let at = 0, end = rows * width; at < end; at += width) {
    const given = values[at + rating];
    stars[given]++;
    users[count] = values[at + user];
    ratings[count] = given;
    count += (0 - given) >>> 31;
    const id = values[at + book];
    if (id < denseIds) {
      books[listed] = (id << ratingBits) | given;
      listed += (0 - given) >>> 31;
    } else if (given > 0) {
      tally.books.add(String(id), 1, given);
    }
    if (isRead >= 0) finished += values[at + isRead];
  }
  tally.users.addRatings(users, ratings, count);
  tally.listedBooks.add(books.subarray(0, listed));
  if (isRead < 0) return;
  funnel.finished += finished;
  funnel.to_read += rows - finished;
}
