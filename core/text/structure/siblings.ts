// Titles without a number that are set as the numbered headings are, and unlike the text.
import { type Body, median, pieces, type Span, sizeOf } from "./body.ts";
import type { Mark } from "./label.ts";
import { looksLikeTitle, MAX_TITLE_LENGTH } from "./wording.ts";

/** Less than this share of a typical chapter, above or below a line, makes the line part of the text. */
const MIN_SHARE = 0.25;
/** Without a gap in the numbering, a line is taken only where it parts what is too long for one chapter. */
const LONG_SHARE = 1.5;
const WIDE_SPACE = 3;

/** `taken` start chapters. `unsure`, taken or not, are those that no gap in the numbering calls for. */
export type Siblings = { taken: number[]; unsure: number[] };

export function findSiblings(body: Body, chapters: Mark[], outline: Span[]): Siblings {
  const siblings: Siblings = { taken: [], unsure: [] };
  if (chapters.length < 2 || chapters[0].number === undefined) return siblings;
  const headings = outline.map(({ from }) => from);
  const titleLines = outline.flatMap(({ from, to }) => Array.from({ length: to - from }, (_, i) => from + i));
  const alike = setAlike(body, chapters, new Set(titleLines));
  const typical = median(pieces(body, chapters).slice(1));
  const numbers = new Map(chapters.map(({ line, number }) => [line, number ?? Number.NaN]));
  for (const [index, from] of alike.length > 0 ? headings.entries() : []) {
    const to = headings[index + 1] ?? body.to;
    const inside = alike.filter((line) => line > from && line < to);
    const gap = (numbers.get(to) ?? Number.NaN) - (numbers.get(from) ?? Number.NaN) - 1;
    if (gap === inside.length) {
      siblings.taken.push(...inside);
      continue;
    }
    const parting = inside.filter(
      (line) => Math.min(sizeOf(body, from, line), sizeOf(body, line, to)) >= typical * MIN_SHARE,
    );
    siblings.unsure.push(...parting);
    const cuts = [from, ...parting, to];
    const whole = cuts.slice(1).every((cut, i) => sizeOf(body, cuts[i], cut) * 2 >= typical);
    if (whole && sizeOf(body, from, to) >= typical * LONG_SHARE) siblings.taken.push(...parting);
  }
  return siblings;
}

/** The titles that share the chapters' setting, unless more lines than there are chapters do. */
function setAlike(body: Body, chapters: Mark[], headings: Set<number>): number[] {
  const usual = chapters[chapters.length >> 1].line;
  const [lead, space] = [leadOf(body.raw[usual]), spaceAbove(body, usual)];
  const isSet = (line: number): boolean =>
    spaceAbove(body, line) === space && leadOf(body.raw[line]) === lead;
  if (chapters.filter(({ line }) => isSet(line)).length * 2 <= chapters.length) return [];
  const lines: number[] = [];
  for (let line = chapters[0].line; line < body.to; line++) {
    if (body.text[line] === "" || headings.has(line) || !isSet(line)) continue;
    if (lines.push(line) > chapters.length) return [];
  }
  const texts = lines.map((line) => body.text[line]);
  const titles = lines.filter(
    (_, i) => texts[i].length <= MAX_TITLE_LENGTH && looksLikeTitle(texts[i].replace(/^\P{L}+/u, "")),
  );
  // A scene may be set like that too, but then its name recurs.
  const once = (line: number): boolean =>
    texts.indexOf(body.text[line]) === texts.lastIndexOf(body.text[line]);
  return titles.length * 2 > lines.length ? titles.filter(once) : [];
}

/** The indent and ornaments that a line starts with. */
function leadOf(line: string): string {
  return /^[^\p{L}\d]{0,40}/u.exec(line)?.[0] ?? "";
}

function spaceAbove(body: Body, line: number): number {
  let count = 0;
  while (count < WIDE_SPACE && body.text[line - count - 1] === "") count++;
  return count;
}
