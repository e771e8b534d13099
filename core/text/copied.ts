// How much of a text is taken from a library, even with other case, accents or punctuation, or with some words changed.
// Short shingles match anywhere by chance, so they count only where several lie as far apart in the text as in the library.
import { eachShortShingle } from "./shingles.ts";

// All of these are in letters.
const SHINGLE = 16;
/** Two matches belong to one copy if no more than this lies between them, and their distances differ no more. */
const [MOST_GAP, MOST_DRIFT] = [120, 24];
/** A shorter copy may be a set phrase. */
const LEAST_COPY = 56;

const FILTER_BITS = 22;
const UNFOUND = -1;

/** `from` is where the copy that it belongs to began. */
type Match = { end: number; offset: number; from: number };

/** Reads the library once. The function that it gives takes any of `texts`. */
export async function copiedShares(
  texts: Iterable<string>,
  library: AsyncIterable<string> | Iterable<string>,
): Promise<(text: string) => number> {
  // A Map would be asked for each letter of the library. This filter answers for most of them, and keeps half.
  const filter = new Uint8Array(1 << FILTER_BITS);
  const slotOf = (hash: number): number => Math.imul(hash, 0x9e3779b1) >>> (32 - FILTER_BITS);
  const places = new Map<number, number>();
  for (const text of texts) {
    eachShortShingle(text, (hash) => {
      if (slotOf(hash) % 2 === 1) return;
      filter[slotOf(hash)] = 1;
      places.set(hash, UNFOUND);
    });
  }
  let before = 0;
  const note = (hash: number, end: number): void => {
    if (filter[slotOf(hash)] && places.get(hash) === UNFOUND) places.set(hash, before + end);
  };
  for await (const text of library) before += eachShortShingle(text, note);
  return (text) => shareOf(text, places);
}

function shareOf(text: string, places: Map<number, number>): number {
  const matches: Match[] = [];
  const length = eachShortShingle(text, (hash, end) => {
    const place = places.get(hash) ?? UNFOUND;
    if (place === UNFOUND) return;
    const offset = place - end;
    const isNear = (other: Match): boolean =>
      end - other.end <= MOST_GAP && Math.abs(other.offset - offset) <= MOST_DRIFT;
    matches.push({ end, offset, from: matches.findLast(isNear)?.from ?? end - SHINGLE });
  });
  const isCopied = new Uint8Array(length);
  // The first and last shingles of a copy may not be among those that are kept.
  for (const { from, end } of matches)
    if (end - from >= LEAST_COPY)
      isCopied.fill(1, from < LEAST_COPY ? 0 : from, end > length - LEAST_COPY ? length : end);
  return isCopied.reduce((sum, one) => sum + one, 0) / Math.max(1, length);
}
