import { chineseFit } from "../../craft/grammar.ts";
import { VARIANTS } from "../../variants.ts";
import {
  buildLexicon,
  Cue,
  isLoaded,
  type Mention,
  type Scan,
  type Tally,
  valencesOf,
  type Word,
  wordOf,
} from "../tally.ts";
import { type Finds, Trie } from "./trie.ts";
import { VALENCES, WORDS } from "./words.ts";

const OPENING = '“「"＂';
const CLOSING = '”」"＂';

/** Punctuation and spaces, which are no part of a text's length. */
const MARKS: [cues: number[], characters: string][] = [
  [[Cue.sentence], "。．."],
  [[Cue.pause], "，；：、,;:﹔"],
  [[Cue.question], "？?"],
  [[Cue.exclamation], "！!"],
  [[], `${OPENING}${CLOSING} \t\n\u3000\u00a0‘’『』'\`《》〈〉（）()【】…—－-～·`],
];

/** Marks are entered as words, so that one search finds both. `marks` is 1 for them, and otherwise 0. */
type Entry = {
  word: Word;
  marks: number;
  isCompound: boolean;
  quote: { opens: boolean; closes: boolean } | undefined;
};

let lexicon: Trie<Entry> | undefined;

function newLexicon(): Trie<Entry> {
  const entries = new Map<string, Entry>();
  for (const [text, word] of buildLexicon(WORDS, valencesOf(VALENCES)))
    entries.set(text, { word, marks: 0, isCompound: text.length > 1 && isLoaded(word), quote: undefined });
  for (const [cues, characters] of MARKS) {
    for (const mark of characters) {
      const [opens, closes] = [OPENING.includes(mark), CLOSING.includes(mark)];
      entries.set(mark, {
        word: wordOf(cues),
        marks: 1,
        isCompound: false,
        quote: opens || closes ? { opens, closes } : undefined,
      });
    }
  }
  return new Trie<Entry>({ word: wordOf([]), marks: 0, isCompound: false, quote: undefined }).load(
    entries,
    VARIANTS,
  );
}

/** The paragraphs are searched as one text. `index` is the next of its finds, and `start` that of the next paragraph. */
type Reading = { trie: Trie<Entry>; finds: Finds; index: number; start: number };

export function scanChinese(paragraphs: readonly string[]): Scan {
  lexicon ??= newLexicon();
  const reading = { trie: lexicon, finds: lexicon.find(paragraphs.join("\n")), index: 0, start: 0 };
  let next = 0;
  return (mentions, tally) => scanParagraph(reading, paragraphs[next++], mentions, tally);
}

/** Names are not read as words: the 飞 of 张飞 does not fly. */
function scanParagraph(reading: Reading, text: string, mentions: readonly Mention[], tally: Tally): void {
  const size = text.length;
  const { starts, rows } = reading.finds;
  const { values, lengths } = reading.trie;
  const { start } = reading;
  const { counts } = tally;
  let marks = 0;
  /** The length so far when the open quotation began, or -1. */
  let quotedFrom = -1;
  let readUntil = 0;
  let next = 0;
  let nextStart = mentions.length > 0 ? mentions[0].start : size;
  let { index } = reading;
  for (; index < starts.length; index++) {
    const at = starts[index] - start;
    if (at >= nextStart) {
      if (at >= size) break;
      for (; next < mentions.length && mentions[next].start <= at; next++) {
        readUntil = Math.max(readUntil, mentions[next].end);
        tally.addPerson(mentions[next].person, readUntil);
      }
      nextStart = next < mentions.length ? mentions[next].start : size;
    }
    if (at < readUntil) continue;
    const entry = values[rows[index]];
    readUntil = at + lengths[rows[index]];
    tally.addWord(entry.word, readUntil);
    if (entry.isCompound) {
      tally.compounds++;
      tally.compoundFit += chineseFit(text, at, readUntil);
    }
    if (entry.quote !== undefined) {
      if (quotedFrom < 0 && entry.quote.opens) quotedFrom = at - marks;
      else if (quotedFrom >= 0 && entry.quote.closes) {
        counts[Cue.quoted] += at - marks - quotedFrom;
        quotedFrom = -1;
      }
    }
    marks += entry.marks;
  }
  for (; next < mentions.length; next++) tally.addPerson(mentions[next].person, size);
  if (quotedFrom >= 0) counts[Cue.quoted] += size - marks - quotedFrom;
  counts[Cue.length] += size - marks;
  reading.index = index;
  reading.start = start + size + 1;
}
