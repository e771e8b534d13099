import { codeUnits } from "./code-units.ts";

// Words are looked up by hash, so that a scan allocates no strings.

export const NO_LETTERS = 0x011c9dc5;
const FNV_PRIME = 0x01000193;
/** Thirty bits are a small integer in every V8, and so a fast key. */
const HASH_BITS = 0x3fffffff;
const LOWER_CASE_BIT = 0x20;

/** 1 for each code unit that is a Latin letter, with or without an accent. */
export const LETTERS = new Uint8Array(0x10000)
  .fill(1, 0x41, 0x5b)
  .fill(1, 0x61, 0x7b)
  .fill(1, 0xc0, 0xd7)
  .fill(1, 0xd8, 0xf7)
  .fill(1, 0xf8, 0x250);

/** One step of FNV-1a that ignores case. */
export function extendHash(hash: number, code: number): number {
  return Math.imul(hash ^ (code | LOWER_CASE_BIT), FNV_PRIME) & HASH_BITS;
}

export function hashWord(word: string): number {
  let hash = NO_LETTERS;
  for (let at = 0; at < word.length; at++) hash = extendHash(hash, word.charCodeAt(at));
  return hash;
}

const BUCKETS = 1 << 17;

/** Counts how often each word is written in lower case. Now and then two words share a count. */
export function countLowerCase(paragraphs: readonly string[]): (word: string) => number {
  const letters = LETTERS;
  const counts = new Uint32Array(BUCKETS);
  for (const text of paragraphs) {
    const units = codeUnits(text);
    for (let at = 0; at < text.length; at++) {
      const first = units[at];
      if (!letters[first]) continue;
      let hash = NO_LETTERS;
      for (; letters[units[at]]; at++) hash = extendHash(hash, units[at]);
      if (first & LOWER_CASE_BIT) counts[hash & (BUCKETS - 1)]++;
    }
  }
  return (word) => counts[hashWord(word) & (BUCKETS - 1)];
}
