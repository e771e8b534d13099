// Tells which novels hold the same text, from a sample of their shingles: runs of about 32 letters or 11 Chinese
// characters. The sample is chosen by content, so an excerpt's is a part of its novel's.
import { VARIANTS } from "./features/chinese/variants.ts";
import { codeUnits } from "./features/code-units.ts";

/** One shingle in 128 is kept. */
const SKIPPED_BITS = 7;
/** Two novels hold the same text if they share this many shingles, and this much of the shorter one's. */
const LEAST_SHARED = 4;
const LEAST_SHARE = 0.1;
/** A shingle counts towards the longest few novels that hold it, or boilerplate would cost quadratic time. */
const HOLDERS_COUNTED = 8;

const FIRST_IDEOGRAPH = 0x3400;
const GOLDEN_RATIO = 0x9e3779b1;

let gears: Int32Array | undefined;

/** A number for each letter, the same in any case, accent or Chinese script. All else has 0, and is passed over. */
function gearTable(): Int32Array {
  const table = new Int32Array(0x10000);
  const gear = (code: number): number => {
    const bits = Math.imul(code, GOLDEN_RATIO);
    return Math.imul(bits ^ (bits >>> 15), 0x85ebca6b) | 1;
  };
  for (let code = 0x41; code < 0x250; code++) {
    const [letter] = String.fromCharCode(code).normalize("NFD").toLowerCase();
    if (letter >= "a" && letter <= "z") table[code] = gear(letter.charCodeAt(0));
  }
  for (let code = FIRST_IDEOGRAPH; code < 0xa000; code++) table[code] = gear(code);
  for (const pair of VARIANTS) table[pair.charCodeAt(0)] = gear(pair.charCodeAt(1));
  return table;
}

/** Adds one chapter's sample to `shingles`. Each letter shifts the oldest out of the hash. */
export function addShingles(shingles: Set<number>, paragraphs: readonly string[]): void {
  gears ??= gearTable();
  const table = gears;
  const text = paragraphs.join("");
  const units = codeUnits(text);
  const [lastLetter, golden, keptBits] = [FIRST_IDEOGRAPH - 1, GOLDEN_RATIO | 0, 32 - SKIPPED_BITS];
  let hash = 0;
  for (let at = 0, { length } = text; at < length; at++) {
    const gear = table[units[at]];
    // 3 for an ideograph, 1 for a letter and 0 for all else, with no branch to guess wrong. A gear is odd.
    const shift = (1 | (((lastLetter - units[at]) >> 31) & 2)) & (0 - (gear & 1));
    hash = ((hash << shift) + gear) | 0;
    if (Math.imul(hash, golden) >>> keptBits === 0 && gear !== 0) shingles.add(hash);
  }
}

/** A novel's sample, packed for a line of JSON. */
export function fingerprintOf(chapters: { paragraphs: string[] }[]): string {
  const shingles = new Set<number>();
  for (const { paragraphs } of chapters) addShingles(shingles, paragraphs);
  return Buffer.from(Int32Array.from(shingles).buffer).toString("base64");
}

export function shinglesIn(fingerprint: string): Int32Array {
  return new Int32Array(Uint8Array.from(Buffer.from(fingerprint, "base64")).buffer);
}

/** Pairs of positions in `samples` that hold the same text: the shorter, then the longer. */
export function* sameTexts(samples: Int32Array[]): Generator<[number, number]> {
  const longestFirst = [...samples.keys()].sort((a, b) => samples[b].length - samples[a].length);
  const holders = new Holders(samples.reduce((sum, { length }) => sum + length, 0));
  for (const novel of longestFirst) {
    const shared = new Map<number, number>();
    for (const shingle of samples[novel]) holders.add(shingle, novel, shared);
    const needed = Math.max(LEAST_SHARED, LEAST_SHARE * samples[novel].length);
    for (const [other, count] of shared) if (count >= needed) yield [novel, other];
  }
}

/** Which novels hold each shingle, by open addressing: a Map takes ten times the memory, and stops at 2^24 keys. */
class Holders {
  readonly #shingles: Int32Array;
  /** From 1, so that 0 is an empty slot. */
  readonly #novels: Int32Array;

  constructor(count: number) {
    this.#shingles = new Int32Array(Math.ceil(1.5 * count) + 1);
    this.#novels = new Int32Array(this.#shingles.length);
  }

  /** Counts the shingle's earlier holders in `shared`. */
  add(shingle: number, novel: number, shared: Map<number, number>): void {
    const size = this.#shingles.length;
    let [slot, found] = [(Math.imul(shingle ^ (shingle >>> 16), 0x85ebca6b) >>> 0) % size, 0];
    for (; this.#novels[slot] !== 0; slot = (slot + 1) % size) {
      if (this.#shingles[slot] !== shingle) continue;
      const other = this.#novels[slot] - 1;
      shared.set(other, (shared.get(other) ?? 0) + 1);
      if (++found === HOLDERS_COUNTED) return;
    }
    this.#shingles[slot] = shingle;
    this.#novels[slot] = novel + 1;
  }
}
