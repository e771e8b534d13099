import type { Language } from "../../../schemas/common.ts";
import { detectLanguage } from "../language.ts";
import { type Body, type Omission, readBody, type Span } from "./body.ts";
import { markdownTitle, readByline } from "./byline.ts";
import { type Chapter, cutChapters } from "./chapters.ts";
import { chooseChapters } from "./choice.ts";
import { findCredits } from "./credits.ts";
import { findFrontMatter } from "./front.ts";
import { findBook } from "./gutenberg.ts";
import type { Mark } from "./label.ts";
import { findLists, withoutDoubles } from "./lists.ts";
import { readFrontMatter } from "./markdown.ts";
import { findMarks, type NamedMark } from "./marks.ts";
import { doubts, type LineNumber, omissionNotes } from "./notes.ts";
import { type Heading, outline, withUnits } from "./outline.ts";
import { measureWrapping, type Wrapping } from "./paragraphs.ts";
import { findPageNumbers, findRepeats } from "./repeats.ts";
import { findSiblings } from "./siblings.ts";
import { titleAt } from "./titles.ts";

export type SplitNovel = {
  /** From a Project Gutenberg header, Markdown or a `《title》作者：name` line; otherwise "", as is `author`. */
  title: string;
  author: string;
  language: Language | undefined;
  /** The body's range in the file, counted from 1. */
  firstLine: number;
  lastLine: number;
  /** Each has at least one paragraph. */
  chapters: Chapter[];
  /** Doubts about the split, then the lines left out. They are released, so they never quote the text. */
  notes: string[];
};

const LANGUAGE_SAMPLE_LINES = 200;

/**
 * Splits a whole book, given as its lines without their ends, into chapters and paragraphs. `numbers` are the
 * lines' numbers in the file, where these are not simply their order.
 */
export function splitNovel(lines: string[], stated?: Language, numbers?: number[]): SplitNovel {
  const numberOf: LineNumber = (index) => numbers?.[index] ?? index + 1;
  const book = findBook(lines);
  const { omitted: fields, ...named } = readFrontMatter(lines);
  const apparatus = [...fields, ...findCredits(lines, book), ...findPageNumbers(lines)];
  const language = stated ?? detectLanguage(sampleOf(lines, book));
  const { body, wrapping, again, headings, lists, ...chosen } = survey(lines, book, apparatus, language);
  const front = findFrontMatter(body, frontStretches(body, headings), lists, wrapping);
  for (const { from, to } of front) body.text.fill("", from, to);
  const { chapters, repeats } = cutChapters(body, headings, wrapping);
  const byline = readByline(lines);
  const titlePage = front.find(({ what }) => what === "title page");
  return {
    title: named.title || byline.title || markdownTitle(lines, titlePage?.from),
    author: named.author || byline.author,
    language,
    firstLine: numberOf(book.from),
    lastLine: numberOf(book.to - 1),
    chapters: chapters.map((chapter) => ({ ...chapter, line: numberOf(chapter.line - 1) })),
    notes: [
      ...doubts(body, { ...chosen, top: headings[0]?.from ?? 0 }, chapters, numberOf),
      ...omissionNotes([...apparatus, ...front, ...again, ...repeats], numberOf),
    ],
  };
}

/** The headings that `splitNovel` would cut at. */
export function findHeadings(lines: string[], language: Language | undefined): Heading[] {
  return survey(lines, { from: 0, to: lines.length }, [], language).headings;
}

/** `again` are the headings that are repeated inside their chapters. */
type Survey = Structure & { body: Body; wrapping: Wrapping; again: Omission[] };

function survey(lines: string[], book: Span, apparatus: Omission[], language: Language | undefined): Survey {
  const whole = readBody(lines, book, apparatus, language);
  const wrapping = measureWrapping(whole);
  const { marks, names } = findMarks(whole, wrapping);
  const again = findRepeats(whole, marks).map(
    ({ line }): Omission => ({ from: line, to: line + 1, what: "repeated heading" }),
  );
  const body = again.length > 0 ? readBody(lines, book, [...apparatus, ...again], language) : whole;
  const kept = marks.filter(({ line }) => body.text[line] !== "");
  return { ...findStructure(body, kept, names), body, wrapping, again };
}

export function sampleOf(lines: string[], { from, to }: Span): string {
  const filled = lines.slice(from, to).filter(Boolean);
  const stride = Math.ceil(filled.length / LANGUAGE_SAMPLE_LINES);
  return filled.filter((_, index) => index % stride === 0).join("\n");
}

/** `marks` are the chapters' headings, and `unsure` the lines that may be further ones. */
type Structure = { marks: Mark[]; unsure: number[]; headings: Heading[]; lists: Mark[][] };

function findStructure(body: Body, found: Mark[], names: NamedMark[]): Structure {
  const single = withoutDoubles(body, found);
  const lists = findLists(body, single);
  const entries = new Set(lists.flat());
  const marks = single.filter((mark) => !entries.has(mark));
  const listed = single.filter((mark) => entries.has(mark));
  const chapters = chooseChapters(body, marks);
  const headings = outline(body, { chapters, marks, names, listed });
  const { taken, unsure } = findSiblings(body, chapters, headings);
  const doubted = new Set(unsure);
  // A title that fills a gap in the numbering mends it.
  const fillers = taken.filter((line) => !doubted.has(line)).map((line) => titleAt(line, "sibling"));
  return {
    marks: [...chapters, ...fillers].sort((a, b) => a.line - b.line),
    unsure,
    lists,
    headings: withUnits(headings, taken),
  };
}

/** The text above each heading, as far as the first chapter's. */
function frontStretches(body: Body, headings: Heading[]): Span[] {
  const first = headings.findIndex(({ role }) => role === "chapter");
  return headings
    .slice(0, first + 1)
    .map(({ from }, index) => ({ from: headings[index - 1]?.to ?? body.from, to: from }));
}
