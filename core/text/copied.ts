// How much of a text is found in a library, whatever its case, accents or punctuation.
import { eachShingle } from "./shingles.ts";

/** A shingle's width: 32 letters, or 11 Chinese characters. */
const SHINGLE = 32;
/** Shingles that follow each other must be found over this much more, since in a large library one may match by chance. */
const RUN = 9;
const FILTER_BITS = 22;

/** Reads the library once. The function that it gives takes any of `texts`. */
export async function copiedShares(
  texts: Iterable<string>,
  library: AsyncIterable<string> | Iterable<string>,
): Promise<(text: string) => number> {
  // A Set would be asked for each letter of the library. This filter answers for most of them.
  const filter = new Uint8Array(1 << FILTER_BITS);
  const slotOf = (hash: number): number => Math.imul(hash, 0x9e3779b1) >>> (32 - FILTER_BITS);
  const unfound = new Set<number>();
  for (const text of texts) {
    eachShingle(text, (hash) => {
      filter[slotOf(hash)] = 1;
      unfound.add(hash);
    });
  }
  const strike = (hash: number): unknown => filter[slotOf(hash)] && unfound.delete(hash);
  for await (const text of library) eachShingle(text, strike);
  return (text) => {
    let [position, run, covered, coveredTo] = [0, 0, 0, 0];
    eachShingle(text, (hash, width) => {
      position += width;
      run = position < SHINGLE || unfound.has(hash) ? 0 : run + width;
      if (run < RUN) return;
      covered += position - Math.max(coveredTo, position - run - SHINGLE);
      coveredTo = position;
    });
    return covered / Math.max(1, position);
  };
}
