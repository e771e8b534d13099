// What a text is about: its less common English words, or its pairs of Chinese characters, and where each comes.
import type { Language } from "../../../schemas/common.ts";
import { MIX, sharedTable, shiftOf } from "./slots.ts";
import { FIRST_WORD, SHAPES, Shape, type Tokens } from "./tokens.ts";

/** This many of the commonest words or characters are about nothing. */
const COMMON: Record<Language, number> = { en: 150, zh: 20 };
/** Any two English texts share many of these. */
const EVERYDAY_WORDS = 2000;
/** A text with fewer paragraphs is cut into blocks of sentences. */
export const LEAST_PARAGRAPHS = 6;
/** In tokens. */
const BLOCK = 80;

/** The lists are by term, in order of first use, and are valid until the next call. */
export type Terms = {
  count: number;
  blocks: number;
  hashes: Int32Array;
  /** 1 if it is particular enough to tell one story from another. */
  particular: Uint8Array;
  /** The blocks that have the term. */
  spread: Int32Array;
  /** 2 for each time that it returns in the next block, and 1 for the block after that. */
  nearness: Int32Array;
};

/** A text's further terms are not counted. It leaves the table of places half empty. */
const MOST_TERMS = 1 << 17;

const placesFor = sharedTable();
const lists = {
  hashes: new Int32Array(MOST_TERMS),
  particular: new Uint8Array(MOST_TERMS),
  spread: new Int32Array(MOST_TERMS),
  nearness: new Int32Array(MOST_TERMS),
  lastBlock: new Int32Array(MOST_TERMS),
};
let positions = new Int32Array(0);

/** `ends` cuts the text into blocks. */
export function termsOf(tokens: Tokens, ends: number[], language: Language): Terms {
  const { ids, keys } = tokens;
  const { hashes, particular, spread, nearness, lastBlock } = lists;
  const found = findTerms(tokens, language);
  const paired = language === "zh";
  // Each holds 1 more than a term's place in the lists.
  const places = placesFor(4 * found.length);
  const shift = shiftOf(places);
  let count = 0;
  let block = 0;
  for (let next = 0; next < found.length && count < MOST_TERMS; next++) {
    const at = found[next];
    while (at >= ends[block]) block++;
    const hash = Math.imul(keys[at] + (paired ? Math.imul(keys[at - 1], MIX) : 0), MIX);
    let slot = hash >>> shift;
    while (places[slot] > 0 && hashes[places[slot] - 1] !== hash) slot = (slot + 1) & (places.length - 1);
    const term = places[slot] - 1;
    if (term < 0) {
      hashes[count] = hash;
      particular[count] = paired || ids[at] < SHAPES || ids[at] >= SHAPES + EVERYDAY_WORDS ? 1 : 0;
      spread[count] = 1;
      nearness[count] = 0;
      lastBlock[count] = block;
      places[slot] = ++count;
    } else if (lastBlock[term] < block) {
      spread[term]++;
      nearness[term] += Math.max(0, 3 - (block - lastBlock[term]));
      lastBlock[term] = block;
    }
  }
  return { count, blocks: ends.length, hashes, particular, spread, nearness };
}

/** The position of each term's last token. Each is written, and kept by moving on, as a branch would be guessed wrong. */
function findTerms({ count, ids }: Tokens, language: Language): Int32Array {
  if (positions.length < count) positions = new Int32Array(count);
  const own = positions;
  const [firstWord, shapes, commonEnd] = [FIRST_WORD, SHAPES, SHAPES + COMMON[language]];
  const paired = Number(language === "zh");
  let found = 0;
  let wasPlain = 1;
  for (let at = 0; at < count; at++) {
    const isPlain = ((ids[at] - firstWord) | ((ids[at] - commonEnd) & ~(ids[at] - shapes))) >>> 31;
    own[found] = at;
    found += 1 - (isPlain | (wasPlain & paired));
    wasPlain = isPlain;
  }
  return own.subarray(0, found);
}

/** Where blocks end that each have `least` tokens or more, out of the places where one may. */
function blocksAt(places: number[], least: number): number[] {
  const ends: number[] = [];
  for (const [at, end] of places.entries())
    if (end - (ends.at(-1) ?? 0) >= least || at === places.length - 1) ends.push(end);
  return ends;
}

/** Short paragraphs are joined, so that long and short ones in turn do not look like disorder. */
export function joinedParagraphs({ ends }: Tokens): number[] {
  return blocksAt(ends, BLOCK);
}

export function sentenceBlocks({ count, ids }: Tokens): number[] {
  const places: number[] = [];
  for (let at = 0; at < count; at++)
    if (ids[at] === Shape.stop || at + 1 - (places.at(-1) ?? 0) >= BLOCK) places.push(at + 1);
  return blocksAt(places, BLOCK);
}

export function paragraphsOrBlocks(tokens: Tokens): number[] {
  return tokens.ends.length < LEAST_PARAGRAPHS ? sentenceBlocks(tokens) : tokens.ends;
}
