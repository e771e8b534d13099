// Whether paragraphs belong together. In a story a term returns in the next paragraph or two more often than it would
// if they were shuffled. This is a runs test, summed over terms, so it needs no table and is the same for any subject.
import type { Language } from "../../../schemas/common.ts";
import { sumOf } from "../../math/numbers.ts";
import { doubtOf, type Limits, ramp } from "./ramp.ts";
import { joinedParagraphs, LEAST_PARAGRAPHS, sentenceBlocks, type Terms, termsOf } from "./terms.ts";
import type { Tokens } from "./tokens.ts";

/**
 * A text is sound from a z-score of `slope` times its standard error, less `grace`, or of `most`. It is unsound from
 * `width` below that. So the more a text could show, the more it must. Set on the classics.
 */
const NEEDED: Record<Language, { slope: number; grace: number; most: number; width: number }> = {
  en: { slope: 0.5, grace: 1.3, most: 2, width: 1.7 },
  zh: { slope: 0.9, grace: 1.3, most: 4.5, width: 3 },
};
/** The variance at which the test is half believed. */
const HALF_BELIEVED = 2;
/** The most that is lost if each paragraph holds together, and only their order is in doubt. */
const ORDER_ALONE = 0.65;
/** In tokens, the paragraph that the average word is in. A wall of text hides its order, and costs a part. */
const WALL: Limits = [2400, 1200];
const WALL_COST = 0.5;

/** The share of quotation marks that close no speech, or open one within another, as when sentences are shuffled. */
const STRAY_QUOTES: Limits = [0.2, 0.08];
const STRAY_QUOTES_SD = 0.3;
/** A passage with few marks may have this many stray ones, as when it quotes headlines or begins within a speech. */
const FORGIVEN_QUOTES = 2;

const [SPACE, STRAIGHT] = [0x20, 0x22];
/** By code unit: 1 for a quotation mark. */
const QUOTES = new Uint8Array(0x10000);
for (const mark of '“”「」"') QUOTES[mark.charCodeAt(0)] = 1;
const OPENING = [..."“「"].map((mark) => mark.charCodeAt(0));

/** `terms` are by paragraph. This may find the terms again, so they are not valid afterwards. */
export function cohesionOf(paragraphs: string[], tokens: Tokens, terms: Terms, language: Language): number {
  const { quotes, stray } = strayQuotes(paragraphs, tokens.units);
  const lengths = tokens.ends.map((end, at) => end - (tokens.ends[at - 1] ?? 0));
  const usualLength = sumOf(lengths, (length) => length * length) / Math.max(1, tokens.count);
  return Math.min(
    1 - disorderOf(tokens, terms, language),
    stray <= FORGIVEN_QUOTES ? 1 : ramp(stray / quotes, STRAY_QUOTES, doubtOf(STRAY_QUOTES_SD, quotes)),
    1 - WALL_COST * (1 - ramp(usualLength, WALL)),
  );
}

/** A text that fails by its paragraphs is tried in other blocks. Most real ones pass at once, which saves the time. */
function disorderOf(tokens: Tokens, terms: Terms, language: Language): number {
  const { excess, variance } = runsTest(terms);
  const { slope, grace, most, width } = NEEDED[language];
  const needed = Math.min(most, slope * Math.sqrt(variance) - grace);
  const failure = (test: { excess: number; variance: number }): number =>
    1 - ramp(test.excess / Math.sqrt(test.variance + 1), [needed - width, needed]);
  const byParagraph = failure({ excess, variance });
  if (byParagraph === 0) return 0;
  const [joined, bySentence] = [joinedParagraphs, sentenceBlocks].map((cut) => {
    const ends = cut(tokens);
    return ends.length < LEAST_PARAGRAPHS ? 1 : failure(runsTest(termsOf(tokens, ends, language)));
  });
  const gravity = ORDER_ALONE + (1 - ORDER_ALONE) * bySentence;
  return (gravity * Math.min(byParagraph, joined) * variance) / (variance + HALF_BELIEVED);
}

/** A speech may run on into the next paragraph, with or without a new mark. Straight marks are told by their spaces. */
function strayQuotes(paragraphs: string[], units: Uint16Array): { quotes: number; stray: number } {
  const isQuote = QUOTES;
  let quotes = 0;
  let stray = 0;
  let isOpen = false;
  let from = 0;
  for (const { length } of paragraphs) {
    const to = from + length;
    let isCarried: boolean = isOpen;
    for (let at = from; at < to; at++) {
      if (isQuote[units[at]] === 0) continue;
      const isWithin: boolean = isOpen && !isCarried;
      const opens: boolean =
        units[at] === STRAIGHT
          ? opensBetween(
              at === from || units[at - 1] === SPACE,
              at + 1 === to || units[at + 1] === SPACE,
              isWithin,
            )
          : OPENING.includes(units[at]);
      quotes++;
      if (opens ? isWithin : !isOpen) stray++;
      isOpen = opens;
      isCarried = false;
    }
    from = to + 1;
  }
  return { quotes, stray };
}

function opensBetween(spaceBefore: boolean, spaceAfter: boolean, isOpen: boolean): boolean {
  return spaceBefore === spaceAfter ? !isOpen : spaceBefore;
}

function runsTest({ count, blocks, spread, nearness }: Terms): { excess: number; variance: number } {
  let excess = 0;
  let variance = 0;
  for (let term = 0; term < count; term++) {
    const returns = spread[term] - 1;
    if (returns === 0) continue;
    // The chances, in a shuffle, that a return comes within one block, and within two.
    const absent = blocks - spread[term];
    const withinOne = 1 - absent / blocks;
    const withinTwo = 1 - (absent * (absent - 1)) / (blocks * (blocks - 1));
    const mean = (withinOne + withinTwo) / 2;
    excess += nearness[term] / 2 - returns * mean;
    variance += returns * ((3 * withinOne + withinTwo) / 4 - mean * mean) * (absent / blocks);
  }
  return { excess, variance };
}
