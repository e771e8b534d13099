import { type Body, median, type Span } from "./body.ts";
import { readLabel } from "./read-label.ts";
import { endsSentence } from "./wording.ts";

/** How paragraphs are laid out in lines. */
export type Wrapping = {
  /** False where each line is a paragraph. */
  wrapped: boolean;
  width: number;
  /** The indent of a line that continues a paragraph. */
  margin: number;
  /** A blank line follows every line, so that one alone means nothing. */
  doubleSpaced: boolean;
  /** Blank lines are too few to be what marks paragraphs. */
  dense: boolean;
};

const SAMPLE_LINES = 150;
/** Nobody wraps text narrower or wider than this. */
const MIN_WIDTH = { en: 30, zh: 15 };
const MAX_WIDTH = 200;
/** A line that reaches this share of the width may have been ended by the margin. */
export const FULL_LINE = 0.75;
/** In wrapped prose about nine full lines in ten stop mid-sentence; with a paragraph a line, almost none. */
const MIN_UNFINISHED_SHARE = 0.4;
/** Wrapped Chinese lines differ from the width by no more than this. */
const RAGGED_CHINESE = 2;
const DOUBLE_SPACED_SHARE = 0.8;
const DENSE_LINES_PER_BLANK = 30;
/** A chapter with fewer lines says too little about its own wrapping, and follows the book's. */
const MIN_LINES = { en: 60, zh: 12 };

export function measureWrapping(body: Body, { from, to }: Span = body): Wrapping {
  const { text } = body;
  let sample: number[] = [];
  // An odd stride cannot fall on only the blank lines of a text in which every second line is blank.
  const stride = Math.floor((to - from) / SAMPLE_LINES) | 1;
  for (let index = from; index < to; index += stride) if (text[index] !== "") sample.push(index);
  // In a very short text, headings would outnumber the lines that show a margin.
  if (sample.length < MIN_LINES.en) sample = sample.filter((index) => !readLabel(text[index]));
  const lengths = Uint32Array.from(sample, (index) => text[index].length).sort();
  const width = lengths[Math.floor(lengths.length * 0.8)] ?? 0;
  const full = sample.filter((index) => text[index].length >= width * FULL_LINE);
  const unfinished = full.filter((index) => !endsSentence(text[index]));
  const continued = unfinished.filter((index) => text[index + 1]);
  const doubleSpaced =
    unfinished.length >= 10 && continued.length < unfinished.length * (1 - DOUBLE_SPACED_SHARE);
  const beforeBlank = sample.filter((index) => !text[index + 1]);
  const margin = median(continued.map((index) => indentOf(body, index + 1)));
  // Indented Chinese lines are paragraphs, with or without a final stop, unless a margin has made them equal.
  const atWidth = unfinished.filter((index) => Math.abs(text[index].length - width) <= RAGGED_CHINESE);
  const ragged = body.language === "zh" && margin > 0 && atWidth.length < unfinished.length * FULL_LINE;
  return {
    wrapped:
      !ragged &&
      width >= MIN_WIDTH[body.language ?? "en"] &&
      width <= MAX_WIDTH &&
      (doubleSpaced || continued.length > 0) &&
      unfinished.length >= full.length * MIN_UNFINISHED_SHARE,
    width,
    margin,
    doubleSpaced,
    dense: doubleSpaced || beforeBlank.length * DENSE_LINES_PER_BLANK < sample.length,
  };
}

/** Files are pasted together from several sources, so a chapter's own wrapping counts before the book's. */
export function readParagraphs(body: Body, span: Span, book: Wrapping): string[] {
  const wrapping =
    span.to - span.from >= MIN_LINES[body.language ?? "en"] ? measureWrapping(body, span) : book;
  const joint = body.language === "zh" ? "" : " ";
  const paragraphs: string[] = [];
  let lines: string[] = [];
  let previous = -1;
  for (let index = span.from; index < span.to; index++) {
    if (body.text[index] === "") continue;
    if (previous >= 0 && startsParagraph(body, previous, index, wrapping)) {
      paragraphs.push(lines.join(joint));
      lines = [];
    }
    lines.push(body.text[index]);
    previous = index;
  }
  if (lines.length > 0) paragraphs.push(lines.join(joint));
  return paragraphs;
}

export function startsParagraph(body: Body, previous: number, index: number, wrapping: Wrapping): boolean {
  if (index - previous > (wrapping.wrapped && wrapping.doubleSpaced ? 2 : 1)) return true;
  const before = body.text[previous];
  if (!wrapping.wrapped)
    return body.language === "zh" || endsSentence(before) || !/^[a-z]/.test(body.text[index]);
  // Chinese books mark paragraphs by indents even where they also have blank lines.
  if (!wrapping.dense && body.language !== "zh") return false;
  const indent = indentOf(body, index);
  if (indent > wrapping.margin && (endsSentence(before) || indent > wrapping.margin + 1)) return true;
  return endsSentence(before) && before.length < wrapping.width * FULL_LINE;
}

function indentOf(body: Body, index: number): number {
  return body.raw[index].length - body.raw[index].trimStart().length;
}
