// Tells which novels hold the same text, from a sample of their shingles: runs of about 32 letters or 11 Chinese
// characters. The sample is chosen by content, so an excerpt's is a part of its novel's.
import { Kernel } from "../kernel.ts";
import { VARIANTS } from "./features/chinese/variants.ts";
import { loadUnits } from "./features/code-units.ts";

/** One shingle in 128 is kept. */
const SKIPPED_BITS = 7;
/** Two novels hold the same text if they share this many shingles, and this much of the shorter one's. */
const LEAST_SHARED = 4;
const LEAST_SHARE = 0.1;
/** A shingle counts towards the longest few novels that hold it, or boilerplate would cost quadratic time. */
const HOLDERS_COUNTED = 8;

const FIRST_IDEOGRAPH = 0x3400;
const GOLDEN_RATIO = 0x9e3779b1;

/** The kernel's memory holds the gears, and then the text. */
const TEXT_AT = 4 * 0x10000;

/** Lists the kept shingles, and gives the end of the list. Each letter shifts the oldest out of the hash. */
const SOURCE = `
(func (export "run") (param $at i32) (param $end i32) (param $out i32) (result i32)
  (local $unit i32) (local $gear i32) (local $hash i32)
  (loop $next
    (local.set $unit (i32.load16_u (local.get $at)))
    (local.set $gear (i32.load (i32.shl (local.get $unit) (i32.const 2))))
    ;; A gear is odd, so the shift is 3 for an ideograph, 1 for a letter and 0 for all else.
    (local.set $hash (i32.add (local.get $gear) (i32.shl (local.get $hash) (i32.mul
      (i32.and (local.get $gear) (i32.const 1))
      (select (i32.const 1) (i32.const 3) (i32.lt_u (local.get $unit) (i32.const ${FIRST_IDEOGRAPH})))))))
    (if (i32.eqz (i32.shr_u (i32.mul (local.get $hash) (i32.const ${GOLDEN_RATIO})) (i32.const ${32 - SKIPPED_BITS})))
      (then
        (i32.store (local.get $out) (local.get $hash))
        (if (local.get $gear) (then (local.set $out (i32.add (local.get $out) (i32.const 4)))))))
    (br_if $next (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 2))) (local.get $end))))
  (local.get $out))`;

let kernel: Kernel | undefined;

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

/** Adds one chapter's sample to `shingles`. */
export function addShingles(shingles: Set<number>, paragraphs: readonly string[]): void {
  kernel ??= new Kernel(SOURCE).holding(gearTable());
  const text = paragraphs.join("");
  const { units, lists } = loadUnits(kernel, text, TEXT_AT, 1);
  const end = kernel.run(TEXT_AT, TEXT_AT + 2 * text.length, lists[0]);
  for (const shingle of new Int32Array(units.buffer, lists[0], (end - lists[0]) / 4)) shingles.add(shingle);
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
