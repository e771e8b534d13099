// A text as numbers, so that one measure serves both languages. A token is an English word, a Chinese character or a mark.
import type { Language } from "../../../schemas/common.ts";
import { codeUnits } from "../code-units.ts";
import { extendHash, hashWord, LETTERS, NO_LETTERS } from "../letters.ts";

/** The ids of marks, and of what the vocabulary lacks. The vocabulary's own follow, commonest first. */
export enum Shape {
  stop,
  pause,
  other,
  name,
  endsInEd,
  endsInIng,
  endsInLy,
  endsInS,
}
export const SHAPES = 8;
export const FIRST_WORD = Shape.other;

export type Tokens = {
  count: number;
  /** Equal for equal words, whether or not the vocabulary has them. */
  keys: Int32Array;
  ids: Uint16Array;
  /** Where each paragraph ends. */
  ends: number[];
  /** The paragraphs' code units, with a line break between each two. */
  units: Uint16Array;
};

/** The tokens are valid until another text is read. */
export type Tokeniser = (paragraphs: readonly string[]) => Tokens;

const SKIPPED = 0xffff;
const STOPS = ".?!。．？！…";
const PAUSES = ",;:—，；：、﹔﹕";
const UNSPOKEN = /[\s\p{P}\p{M}\p{Cf}`~～]/u;
const [APOSTROPHE, CURLY_APOSTROPHE, FIRST_LOWER_CASE] = [0x27, 0x2019, 0x61];

let keys = new Int32Array(0);
let ids = new Uint16Array(0);

/** `vocabulary` has the spellings of each word or character, commonest first. */
export function tokeniserOf(language: Language, vocabulary: readonly string[]): Tokeniser {
  const read = language === "en" ? englishReader(vocabulary) : chineseReader(vocabulary);
  return (paragraphs) => {
    const text = paragraphs.join("\n");
    const units = codeUnits(text);
    if (keys.length <= text.length)
      [keys, ids] = [new Int32Array(text.length + 1), new Uint16Array(text.length + 1)];
    const ends: number[] = [];
    let count = 0;
    let from = 0;
    for (const { length } of paragraphs) {
      const start = count;
      count = addMark(Shape.stop, start, read(units, from, from + length, start));
      if (count > start) ends.push(count);
      from += length + 1;
    }
    return { count, keys, ids, ends, units };
  };
}

/** Writes the tokens of the paragraph between `from` and `to`, from `start` on, and gives their end. */
type ParagraphReader = (units: Uint16Array, from: number, to: number, start: number) => number;

/** Marks in a row are one, a stop if any is, and none opens a paragraph. */
function addMark(mark: number, start: number, count: number): number {
  if (count === start) return count;
  const at = ids[count - 1] < FIRST_WORD ? count - 1 : count;
  if (at === count || mark === Shape.stop) keys[at] = ids[at] = mark;
  return at + 1;
}

/** By code unit. Digits, symbols and other scripts are unknown words. */
function markTable(): Uint16Array {
  const table = new Uint16Array(0x10000).fill(Shape.other);
  for (const [from, to] of [
    [0, 0x370],
    [0x2000, 0x2070],
    [0x3000, 0x3040],
    [0xfe00, 0xff66],
  ])
    for (let code = from; code < to; code++)
      if (UNSPOKEN.test(String.fromCharCode(code))) table[code] = SKIPPED;
  for (const mark of STOPS) table[mark.charCodeAt(0)] = Shape.stop;
  for (const mark of PAUSES) table[mark.charCodeAt(0)] = Shape.pause;
  return table;
}

/** The id of each code unit. What is not spoken has one beyond all others. */
export function chineseIds(vocabulary: readonly string[]): Uint16Array {
  const table = markTable();
  for (const [rank, forms] of vocabulary.entries())
    for (const form of forms) table[form.charCodeAt(0)] = SHAPES + rank;
  return table;
}

function chineseReader(vocabulary: readonly string[]): ParagraphReader {
  const table = chineseIds(vocabulary);
  return (units, from, to, start) => {
    const ownKeys = keys;
    const ownIds = ids;
    let count = start;
    for (let at = from; at < to; at++) {
      const id = table[units[at]];
      if (id === SKIPPED) continue;
      if (id < Shape.other) count = addMark(id, start, count);
      // A number, or a word in Latin letters, is one token.
      else if (units[at] >= 0x80 || at === from || units[at - 1] >= 0x80 || table[units[at - 1]] !== id) {
        ownKeys[count] = units[at];
        ownIds[count++] = id;
      }
    }
    return count;
  };
}

function englishReader(vocabulary: readonly string[]): ParagraphReader {
  const table = markTable();
  const known = new Map(vocabulary.map((word, rank) => [hashWord(word), SHAPES + rank]));
  return (units, from, to, start) => {
    let count = start;
    for (let at = from; at < to; ) {
      const first = at;
      const mark = isDash(units, at) ? Shape.pause : table[units[at]];
      if (mark !== Shape.other) {
        if (mark !== SKIPPED) count = addMark(mark, start, count);
        at++;
        continue;
      }
      let hash = NO_LETTERS;
      for (; at < to; at++) {
        if (table[units[at]] === Shape.other) hash = extendHash(hash, units[at]);
        else if (isInnerApostrophe(units, at)) hash = extendHash(hash, APOSTROPHE);
        else break;
      }
      keys[count] = hash;
      ids[count++] = known.get(hash) ?? shapeOf(units, first, at);
    }
    return count;
  };
}

function isDash(units: Uint16Array, at: number): boolean {
  return units[at] === 0x2d && units[at + 1] === 0x2d;
}

function isInnerApostrophe(units: Uint16Array, at: number): boolean {
  return (units[at] === APOSTROPHE || units[at] === CURLY_APOSTROPHE) && LETTERS[units[at + 1]] === 1;
}

function shapeOf(units: Uint16Array, start: number, end: number): Shape {
  if (LETTERS[units[start]] && units[start] < FIRST_LOWER_CASE) return Shape.name;
  if (endsWith(units, end, "ed")) return Shape.endsInEd;
  if (endsWith(units, end, "ing")) return Shape.endsInIng;
  if (endsWith(units, end, "ly")) return Shape.endsInLy;
  return endsWith(units, end, "s") ? Shape.endsInS : Shape.other;
}

function endsWith(units: Uint16Array, end: number, ending: string): boolean {
  for (let back = 1; back <= ending.length; back++)
    if (back > end || units[end - back] !== ending.charCodeAt(ending.length - back)) return false;
  return true;
}
