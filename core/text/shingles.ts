// Tells which novels hold the same text, from a sample of their shingles: runs of about 32 letters or 11 Chinese
// characters. The sample is chosen by content, so an excerpt's is a part of its novel's.

import { codeUnits } from "./code-units.ts";
import { VARIANTS } from "./variants.ts";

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
  let hash = 0;
  for (let at = 0, end = text.length; at < end; at++) {
    const unit = units[at];
    const gear = table[unit];
    if (gear === 0) continue;
    hash = (gear + (hash << (unit < FIRST_IDEOGRAPH ? 1 : 3))) | 0;
    if (Math.imul(hash, GOLDEN_RATIO) >>> (32 - SKIPPED_BITS) === 0) shingles.add(hash);
  }
}

/**
 * Every short shingle of a text: 16 letters or 5 Chinese characters. `end` counts letters, and a Chinese character as
 * three. It gives that count for the whole text.
 */
export function eachShortShingle(text: string, visit: (hash: number, end: number) => void): number {
  gears ??= gearTable();
  const table = gears;
  const units = codeUnits(text);
  let hash = 0;
  let end = 0;
  for (let at = 0, length = text.length; at < length; at++) {
    const gear = table[units[at]];
    if (gear === 0) continue;
    const width = units[at] < FIRST_IDEOGRAPH ? 1 : 3;
    hash = (gear + (hash << (2 * width))) | 0;
    end += width;
    visit(hash, end);
  }
  return end;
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
  const counts = new Int32Array(samples.length);
  for (const novel of longestFirst) {
    const others: number[] = [];
    holders.add(samples[novel], novel, (other) => counts[other]++ || others.push(other));
    const needed = Math.max(LEAST_SHARED, LEAST_SHARE * samples[novel].length);
    for (const other of others) {
      if (counts[other] >= needed) yield [novel, other];
      counts[other] = 0;
    }
  }
}

/** Which novels hold each shingle, by open addressing: a Map takes ten times the memory, and stops at 2^24 keys. */
class Holders {
  /** A shingle and its novel side by side, so that a slot misses the cache once. Novels count from 1; 0 is none. */
  readonly #slots: Int32Array;

  constructor(count: number) {
    this.#slots = new Int32Array(2 * (Math.ceil(1.5 * count) + 1));
  }

  /** Visits the earlier holders of each of a novel's shingles. */
  add(shingles: Int32Array, novel: number, visit: (other: number) => void): void {
    const slots = this.#slots;
    const size = slots.length / 2;
    for (const shingle of shingles) {
      let at = 2 * ((Math.imul(shingle ^ (shingle >>> 16), 0x85ebca6b) >>> 1) % size);
      let found = 0;
      for (; slots[at + 1] !== 0 && found < HOLDERS_COUNTED; at = at + 2 < slots.length ? at + 2 : 0) {
        if (slots[at] !== shingle) continue;
        visit(slots[at + 1] - 1);
        found++;
      }
      if (found === HOLDERS_COUNTED) continue;
      slots[at] = shingle;
      slots[at + 1] = novel + 1;
    }
  }
}
