// Cuts an e-book where its contents point, and at the headings that they miss.
import { fitsOnePage, followsStory, isApparatus, isApparatusOutside, opensBiography } from "./apparatus.ts";
import { withoutAsides } from "./asides.ts";
import type { Span } from "./body.ts";
import { type Entry, placeEntries } from "./entries.ts";
import type { LocatedChapter } from "./located.ts";
import { readName } from "./names.ts";
import { readLabel } from "./read-label.ts";
import { endsSentence, lettersOf, looksLikeProse, opensSpeech } from "./wording.ts";

/** `heading` is a heading's level, or 0. A `ruled` block has a rule such as `* * *` above it, and a `bold` one is short and all in bold. */
export type TextBlock = { text: string; heading: number; ruled?: boolean; bold?: boolean };

export type Ebook = {
  title: string;
  author: string;
  language: string;
  /**
   * The documents in the order of reading, each with its `number` in the spine. An entry of the contents has the
   * index of the `block` that it points to, unless the document lacks its anchor.
   */
  pages: {
    number: number;
    blocks: TextBlock[];
    entries: { label: string; depth: number; block?: number }[];
  }[];
  /** Characters that are not in `pages`, because the book marks them as no part of the story or hides them. */
  omitted: { apparatus: number; hidden: number };
  /** The numbers in the spine of the covers and other such pages that the book lacks. */
  missing: number[];
};

/** A block with its document's number, whether it `opens` that document, and whether the contents point to it. */
export type PlacedBlock = TextBlock & { page: number; opens: boolean; listed: boolean };

/** An `unlisted` cut was found by the rules for plain text. */
export type Cut = { label: string; page: number; blocks: PlacedBlock[]; unlisted?: true };

/** `asides` counts the characters of the notes that were taken out of it. */
export type Section = LocatedChapter & { asides: number };

/** An entry with this many characters of its own is a chapter, and the entries under it in its document are scenes. */
const MIN_CHAPTER_SIZE = 2000;
/** A preface may quote, but seldom in this many paragraphs. */
const MIN_SPEECHES = 3;

/** `within` counts the blocks of all pages. */
export function cutsOf(book: Ebook, within: Span): Cut[] {
  const blocks = book.pages.flatMap(({ number, blocks }) =>
    blocks.map(
      (block, index): PlacedBlock => ({ ...block, page: number, opens: index === 0, listed: false }),
    ),
  );
  const waiting = placeEntries(book, blocks).reverse();
  const cuts: Cut[] = [];
  let chapterDepth = Number.POSITIVE_INFINITY;
  let parent: Entry | undefined;
  for (let at = 0; at <= blocks.length; at++) {
    const block: PlacedBlock | undefined = blocks[at];
    for (let entry = waiting.at(-1); entry?.at === at; entry = waiting.at(-1)) {
      waiting.pop();
      if (block?.page === entry.page) block.listed = true;
      const isChapter = readLabel(entry.label)?.kind === "chapter";
      const above = cuts[cuts.length - 1];
      const isScene =
        entry.depth > chapterDepth ||
        (parent?.page === entry.page &&
          ((entry.depth > parent.depth && isLong(above)) || headsScene(entry, block, above, book.title)));
      if (isScene && !isChapter) continue;
      chapterDepth = isChapter ? entry.depth : Number.POSITIVE_INFINITY;
      parent = entry;
      cuts.push({ label: entry.label, page: entry.page, blocks: [] });
    }
    if (!block || at < within.from || at >= within.to) continue;
    const open = cuts.at(-1);
    const isMatter = !block.listed && open?.blocks.length !== 0 && startsMatter(block, blocks[at - 1]);
    const isLife =
      block.opens &&
      waiting.every(({ label }) => isApparatus(label)) &&
      opensBiography(block.text, book.author);
    const starts = (open: Cut): boolean =>
      isLife || startsSection(block, open) || followsPreface(blocks, at, open, waiting.at(-1));
    if (!open || isMatter || (!block.listed && starts(open)))
      cuts.push({ label: isMatter ? block.text : "", page: block.page, blocks: [] });
    cuts[cuts.length - 1].blocks.push(block);
  }
  return cuts;
}

function isLong({ blocks }: Cut): boolean {
  return blocks.reduce((sum, { text }) => sum + text.length, 0) >= MIN_CHAPTER_SIZE;
}

/** Flat contents list scenes beside their chapters, and only the lower rank of a heading tells them apart. */
function headsScene(
  { label }: Entry,
  block: PlacedBlock | undefined,
  above: Cut,
  bookTitle: string,
): boolean {
  const rank = above.blocks[0]?.heading;
  if (!rank || !block || block.heading <= rank || !above.blocks.some(({ text }) => looksLikeProse(text)))
    return false;
  if (
    readName(label) ||
    [label, above.label].some((title) => isApparatus(title) || isApparatusOutside(title))
  )
    return false;
  const outer = readLabel(above.label);
  if (!outer) return isLong(above) && !readName(above.label) && !repeats(above.label, bookTitle);
  return outer.kind !== "division" && outer.family !== readLabel(label)?.family;
}

/** A title such as "About the Author" need not be marked as a heading, nor have a document of its own. */
function startsMatter({ text, heading, opens, ruled }: PlacedBlock, above?: PlacedBlock): boolean {
  if (endsSentence(text) && !heading) return false;
  if (opens) return followsStory(text) || fitsOnePage(text) || isApparatusOutside(text);
  // Right under a chapter's number, "Acknowledgment" is that chapter's title.
  return (heading > 0 || ruled === true) && followsStory(text) && !readLabel(above?.text ?? "");
}

/** Tools cut a long chapter into several documents, so a document without a heading goes on with the last. */
function startsSection({ text, heading, opens }: PlacedBlock, open: Cut): boolean {
  if (opens && fitsOnePage(open.label)) return true;
  if (open.blocks.length === 0) return false;
  if (opens && (heading || (open.label === "" && !open.blocks[0].heading))) return true;
  const label = heading ? readLabel(text) : undefined;
  if (label?.kind !== "chapter") return false;
  return label.number !== readLabel(open.label || open.blocks[0].text)?.number && !repeats(open.label, text);
}

/** A document under a preface is the story's start, unless the first chapter is still to come and nobody speaks. */
function followsPreface(blocks: PlacedBlock[], at: number, open: Cut, next: Entry | undefined): boolean {
  const { text, opens, page } = blocks[at];
  if (!opens || open.blocks.length === 0 || !looksLikeProse(text) || /^[a-z]/.test(text)) return false;
  if (!/^(?:preface|foreword|introduction|前言)/i.test(open.label) || !isApparatusOutside(open.label))
    return false;
  const speech = blocks.slice(at, next?.at).filter((block) => block.page === page && opensSpeech(block.text));
  return readLabel(next?.label ?? "")?.number !== 1 || speech.length >= MIN_SPEECHES;
}

/** The title is the contents' label, or the opening heading where that says more. */
export function sectionOf({ label, page, blocks }: Cut): Section {
  const headed = blocks[0]?.heading && (label === "" || repeats(blocks[0].text, label));
  const title = headed ? blocks[0].text : label;
  // Under the title "Run", the paragraph "Run!" is the story's.
  const mayBeTitle = ({ text, heading }: TextBlock): boolean =>
    heading > 0 || text === title || !endsSentence(text) || readLabel(text) !== undefined;
  const start = blocks.findIndex((block) => !(repeats(title, block.text) && mayBeTitle(block)));
  const own = start < 0 ? [] : blocks.slice(start);
  const texts = isApparatus(title) ? own.map(({ text }) => text) : withoutAsides(own);
  return {
    title,
    locator: `spine item ${page}`,
    paragraphs: texts.filter(Boolean),
    asides: own.reduce((sum, { text }, index) => sum + text.length - texts[index].length, 0),
  };
}

export function repeats(title: string, text: string): boolean {
  const [whole, part] = [lettersOf(title), lettersOf(text)];
  return title === text || (part !== "" && (whole.startsWith(part) || whole.endsWith(part)));
}
