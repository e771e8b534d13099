// Cuts an e-book where its contents point, and at the headings that they miss.
import { fitsOnePage } from "./apparatus.ts";
import type { Span } from "./body.ts";
import type { LocatedChapter } from "./located.ts";
import { readLabel } from "./read-label.ts";
import { endsSentence, lettersOf } from "./wording.ts";

export type TextBlock = { text: string; heading: boolean };

/** An entry of the contents, and the index of the block that it points to. */
type Entry = { label: string; depth: number; block: number };

export type Ebook = {
  title: string;
  author: string;
  language: string;
  /** The documents in the order of reading, each with its `number` in the spine. */
  pages: { number: number; blocks: TextBlock[]; entries: Entry[] }[];
  /** Characters that are not in `pages`, because the book marks them as no part of the story. */
  omitted: number;
};

export type Section = LocatedChapter;

type Cut = { label: string; locator: string; blocks: TextBlock[] };

/** An entry with this many characters of its own is a chapter, and the entries under it in its document are scenes. */
const MIN_CHAPTER_SIZE = 2000;

/** `within` counts the blocks of all pages. */
export function sectionsOf({ pages }: Ebook, within: Span): Section[] {
  const cuts: Cut[] = [];
  let chapterDepth = Number.POSITIVE_INFINITY;
  let position = 0;
  for (const { number, blocks, entries } of pages) {
    const cut = (label: string): number => cuts.push({ label, locator: `spine item ${number}`, blocks: [] });
    const waiting = entries.toSorted((a, b) => b.block - a.block || b.depth - a.depth);
    let parent: Entry | undefined;
    for (let index = 0; index <= blocks.length; index++) {
      let listed = false;
      for (let entry = waiting.at(-1); entry?.block === index; entry = waiting.at(-1)) {
        waiting.pop();
        listed = true;
        const isChapter = readLabel(entry.label)?.kind === "chapter";
        const isScene =
          entry.depth > chapterDepth || (parent && entry.depth > parent.depth && isLong(cuts.at(-1)));
        if (isScene && !isChapter) continue;
        chapterDepth = isChapter ? entry.depth : Number.POSITIVE_INFINITY;
        parent = entry;
        cut(entry.label);
      }
      const block = blocks[index];
      if (!block || ++position <= within.from || position > within.to) continue;
      if (cuts.length === 0 || (!listed && startsSection(block, index === 0, cuts[cuts.length - 1]))) cut("");
      cuts[cuts.length - 1].blocks.push(block);
    }
  }
  return cuts.map(titled);
}

function isLong(cut: Cut | undefined): boolean {
  return (cut?.blocks ?? []).reduce((sum, { text }) => sum + text.length, 0) >= MIN_CHAPTER_SIZE;
}

/** Tools cut a long chapter into several documents, so a document without a heading goes on with the last. */
function startsSection({ text, heading }: TextBlock, opensPage: boolean, open: Cut): boolean {
  if (opensPage && fitsOnePage(open.label)) return true;
  if (open.blocks.length === 0) return false;
  if (opensPage && (heading || (open.label === "" && !open.blocks[0].heading))) return true;
  const label = heading ? readLabel(text) : undefined;
  if (label?.kind !== "chapter") return false;
  return label.number !== readLabel(open.label || open.blocks[0].text)?.number && !repeats(open.label, text);
}

/** The title is the contents' label, or the opening heading where that says more. */
function titled({ label, locator, blocks }: Cut): Section {
  const headed = blocks[0]?.heading && (label === "" || repeats(blocks[0].text, label));
  const title = headed ? blocks[0].text : label;
  // Under the title "Run", the paragraph "Run!" is the story's.
  const mayBeTitle = ({ text, heading }: TextBlock): boolean =>
    heading || text === title || !endsSentence(text) || readLabel(text) !== undefined;
  const start = blocks.findIndex((block) => !(repeats(title, block.text) && mayBeTitle(block)));
  return { title, locator, paragraphs: start < 0 ? [] : blocks.slice(start).map(({ text }) => text) };
}

function repeats(title: string, text: string): boolean {
  const [whole, part] = [lettersOf(title), lettersOf(text)];
  return title === text || (part !== "" && (whole.startsWith(part) || whole.endsWith(part)));
}
