import { type Body, median, type Omission, sizeOf } from "./body.ts";
import type { Chapter } from "./chapters.ts";
import { isCounting } from "./counting.ts";
import { isBare, type Mark } from "./label.ts";
import { looksLikeProse } from "./wording.ts";

/** Four typical chapters, in characters: a chapter of half this size may be several. */
const LONG_TEXT = 60_000;
/** A long chapter of this many times the median may hide headings that were not recognised. */
const GIANT_RATIO = 5;
/** Bold lines are taken for titles without doubt if no chapter is this many times shorter than the median. */
const UNEVEN_RATIO = 2;
const MAX_EXAMPLES = 8;
const MAX_OMISSIONS = 40;

/** Begins every note that is a warning, not merely a record. */
export const DOUBT = "Doubtful split: ";

/** The line of the file, from 1, that has the line of this index. */
export type LineNumber = (index: number) => number;

/** Reasons to doubt a split. They give numbers and lines, and never the book's words. `top` is the first heading's line. */
export function doubts(
  body: Body,
  { marks, unsure, top }: { marks: Mark[]; unsure: number[]; top: number },
  chapters: Chapter[],
  numberOf: LineNumber,
): string[] {
  const at = (line: number): string => `line ${numberOf(line)}`;
  const runIn = marks.filter(({ kind }) => kind === "loose").map(({ line }) => at(line));
  const starts = chapters.map(({ line }) => line - 1);
  const sizes = starts.map((line, index) => sizeOf(body, line, starts[index + 1]));
  return [
    marks.length === 0 && chapters.length > 0
      ? "no chapter headings were found, so the text is one chapter"
      : "",
    marks.length > 1 &&
    marks.every(({ number, family }) => number === undefined && !family.startsWith("markdown")) &&
    !(marks[0].family.startsWith("bold") && areEven(sizes))
      ? "no numbered headings were found, so lines that look like titles were used"
      : "",
    marks.length > 0 && isChanceCount(body, marks[0], top)
      ? `lines that count up were used, but the story starts above the first, at ${at(marks[0].line)}`
      : "",
    listing(
      "the numbering breaks",
      numberingBreaks(marks.map(({ number, line }) => ({ number, place: at(line) }))),
    ),
    listing("lines without a number are set like the headings", unsure.map(at)),
    listing("headings run into the text", runIn),
    listing("headings have no text under them", emptyChapters(body, marks).map(at)),
    giants(sizes, starts.map(at)),
  ].flatMap(asDoubt);
}

function areEven(sizes: number[]): boolean {
  const typical = median(sizes);
  return sizes.every((size) => size * UNEVEN_RATIO >= typical);
}

/** The note of a count, or none for 0. */
export function counted(what: string, count: number): string[] {
  return count > 0 ? [`${what}: ${count}.`] : [];
}

/** The note for a doubt, or none for "". */
export function asDoubt(doubt: string): string[] {
  return doubt ? [`${DOUBT}${doubt}.`] : [];
}

/** Whether the first of some lines such as `Level 1` has prose above it, as a first heading seldom has. */
function isChanceCount(body: Body, first: Mark, top: number): boolean {
  if (first.kind !== "counter" || first.number === undefined || (isBare(first) && !isCounting(first)))
    return false;
  return body.text.slice(body.from, top).some((text) => text !== "" && looksLikeProse(text));
}

export function omissionNotes(omitted: Omission[], numberOf: LineNumber): string[] {
  const isRepeat = ({ what }: Omission): number =>
    Number(what === "repeated heading" || what === "page number");
  const ranges = omitted
    // Repeats can number thousands and lose no word, so it is they that the limit cuts.
    .toSorted((a, b) => isRepeat(a) - isRepeat(b) || a.from - b.from)
    .map(({ from, to, what }) => {
      const [first, last] = [numberOf(from), numberOf(to - 1)];
      return `${first === last ? `line ${first}` : `lines ${first}-${last}`} (${what})`;
    });
  return ranges.length > 0 ? [`${listing("Left out of the chapters", ranges, MAX_OMISSIONS, ": ")}.`] : [];
}

export function listing(subject: string, items: string[], limit = MAX_EXAMPLES, joint = " at "): string {
  const more = items.length > limit ? ` and ${items.length - limit} more` : "";
  return items.length > 0 ? `${subject}${joint}${items.slice(0, limit).join(", ")}${more}` : "";
}

export function numberingBreaks(marks: { number: number | undefined; place: string }[]): string[] {
  return marks.flatMap(({ number, place }, index) => {
    if (number === undefined) return [];
    if (index === 0) return number > 1 ? [`${place} (starts with ${number})`] : [];
    const before = marks[index - 1].number;
    const restarts = number <= 1 && number !== before;
    return before === undefined || number === before + 1 || restarts
      ? []
      : [`${place} (${number} after ${before})`];
  });
}

function emptyChapters(body: Body, marks: Mark[]): number[] {
  return marks
    .filter(
      ({ line, kind }, index) => kind !== "loose" && sizeOf(body, line + 1, marks[index + 1]?.line) === 0,
    )
    .map(({ line }) => line);
}

/** The doubt about chapters that are far longer than the rest, or "". */
export function giants(sizes: number[], places: string[]): string {
  const typical = Math.max(1, sizes.length === 2 ? Math.min(...sizes) : median(sizes));
  const found = places.flatMap((place, index) =>
    sizes[index] > LONG_TEXT / 2 && sizes[index] > GIANT_RATIO * typical
      ? [`${place} (${Math.round(sizes[index] / typical)} times the median)`]
      : [],
  );
  return listing("chapters are far longer than the rest", found);
}
