import { type Body, joined, median, nextBlank, nextText, pieces, type Span, sizeOf } from "./body.ts";
import { isBare, type Mark } from "./label.ts";
import { byFamily } from "./lists.ts";
import { markdownLevel } from "./markdown.ts";
import { MAX_TITLE_WRAP, type NamedMark } from "./marks.ts";
import { readLabel } from "./read-label.ts";
import { inSequence } from "./sequence.ts";
import { hasChinese, isCapitals, looksLikeProse, looksLikeTitle, MAX_TITLE_LENGTH } from "./wording.ts";

/** The lines of one heading. A division's heading is not a chapter's, unless much text follows it. */
export type Heading = Span & { role: "chapter" | "unit" | "division"; mark?: Mark };

/** A preface or an epilogue needs this many characters, or a tenth of a chapter, to stand on its own. */
const MIN_UNIT_SIZE = 250;
/** An epigraph or a note under a part's heading is no longer than this; a letter in a series is no shorter. */
const MAX_EPIGRAPH_SIZE = 2000;

type Found = { chapters: Mark[]; marks: Mark[]; names: NamedMark[]; listed: Mark[] };

/** All headings in order: the chapters, the units without a number, and the parts that group them. */
export function outline(body: Body, { chapters, marks, names, listed }: Found): Heading[] {
  if (chapters.length === 0) return [];
  const taken = new Set(chapters.map(({ line }) => line));
  const others = marks.filter(({ line }) => !taken.has(line));
  const numbered = inOrder([
    ...chapters.map((mark) => headingAt(mark.line, "chapter", mark)),
    ...openingSeries(body, others, chapters[0]).map((mark) => headingAt(mark.line, "unit", mark)),
    ...divisions(others).map((mark) => headingAt(mark.line, "division", mark)),
  ]);
  const named = [...names, ...markdownSiblings(body, chapters)];
  const headings = inOrder([...numbered, ...namedUnits(body, named, numbered, chapters, listed)]);
  return withFullTitles(
    body,
    headings.filter(
      (heading, index) =>
        heading.role !== "division" || opensDivision(body, heading, headings[index + 1], listed),
    ),
  );
}

/** `headings`, and a unit at each of `lines`. */
export function withUnits(headings: Heading[], lines: number[]): Heading[] {
  return inOrder([...headings, ...lines.map((line) => headingAt(line, "unit"))]);
}

function headingAt(line: number, role: Heading["role"], mark?: Mark): Heading {
  return { from: line, to: line + 1, role, mark };
}

function inOrder(headings: Heading[]): Heading[] {
  return headings
    .sort((a, b) => a.from - b.from)
    .filter((heading, index) => heading.from !== headings[index - 1]?.from);
}

/** A lone "Vol. III" is a line of the title page. */
function divisions(marks: Mark[]): Mark[] {
  const families = byFamily(marks.filter(({ kind }) => kind === "division"));
  return families.filter((family) => family.length > 1 || (family[0].number ?? 1) === 1).flat();
}

/** Numbered units of another name before the first chapter, such as the letters that frame a story. */
function openingSeries(body: Body, marks: Mark[], first: Mark): Mark[] {
  const before = marks.filter((mark) => mark.line < first.line && mark.kind === "counter" && !isBare(mark));
  const series = byFamily(before).map(inSequence);
  return (
    series.find(
      (run) => run.length > 1 && sizeOf(body, run[0].line, first.line) > run.length * MAX_EPIGRAPH_SIZE,
    ) ?? []
  );
}

/** In Markdown, a heading at the chapters' own depth is a chapter whatever it says. */
function markdownSiblings(body: Body, chapters: Mark[]): NamedMark[] {
  const level = markdownLevel(body.text[chapters[0].line]);
  if (level === 0) return [];
  return body.text.flatMap((text, line) =>
    line > chapters[0].line && markdownLevel(text) === level ? [{ line, place: "later" as const }] : [],
  );
}

function namedUnits(
  body: Body,
  names: NamedMark[],
  numbered: Heading[],
  chapters: Mark[],
  listed: Mark[],
): Heading[] {
  const first = chapters[0].line;
  const last = chapters[chapters.length - 1].line;
  const minimum = Math.min(MIN_UNIT_SIZE, median(pieces(body, chapters).slice(1)) / 10);
  const placed = names.filter(({ line, place }) => {
    if (line < first) return place === "opening" || place === "outside" || place === "anywhere";
    return line > last ? place !== "opening" : place === "later" || place === "anywhere";
  });
  const units = placed.map(({ line }) => headingAt(line, "unit"));
  const candidates = new Set(units);
  // A name in the contents has the next entry under it instead of text.
  const stops = inOrder([...numbered, ...units, ...listed.map(({ line }) => headingAt(line, "division"))]);
  return stops.filter((stop, index) => {
    if (!candidates.has(stop)) return false;
    const before = stops[index - 1];
    const isSubtitle = before?.role === "chapter" && sizeOf(body, before.to, stop.from) === 0;
    const end = stops[index + 1]?.from ?? body.to;
    const prose = body.text.slice(stop.to, end).some((text) => text !== "" && looksLikeProse(text));
    return !isSubtitle && prose && sizeOf(body, stop.to, end) >= minimum;
  });
}

/** A part's heading has a chapter's soon after it. Elsewhere it is an entry in a list, or a subsection. */
function opensDivision(body: Body, heading: Heading, next: Heading | undefined, listed: Mark[]): boolean {
  if (!next || sizeOf(body, heading.to, next.from) > MAX_EPIGRAPH_SIZE) return false;
  return firstAfter(listed, heading.from) > next.from;
}

function firstAfter(marks: Mark[], line: number): number {
  let low = 0;
  let high = marks.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (marks[middle].line > line) high = middle;
    else low = middle + 1;
  }
  return marks[low]?.line ?? Infinity;
}

/** Extends headings over a title that wraps, or that stands below the number if that is the book's habit. */
function withFullTitles(body: Body, headings: Heading[]): Heading[] {
  const ends = headings.map((heading, index) =>
    titleEnd(body, heading, headings[index + 1]?.from ?? body.to),
  );
  const bare = headings.map(({ role, mark }) => role === "chapter" && !mark?.titled);
  const habit =
    headings.filter((heading, index) => bare[index] && ends[index] > heading.to).length * 2 >
    bare.filter(Boolean).length;
  return headings.map((heading, index) =>
    bare[index] && !habit ? heading : { ...heading, to: ends[index] },
  );
}

function titleEnd(body: Body, { to, role, mark }: Heading, limit: number): number {
  if (!mark || mark.kind === "loose") return to;
  const from = mark.titled ? to : nextText(body, to, limit);
  if (from >= limit || body.text[from] === "") return to;
  const block = nextBlank(body, from, Math.min(limit, from + MAX_TITLE_WRAP + 1));
  const whole = block - from <= MAX_TITLE_WRAP && !hasChinese(body.text[from]);
  const end = whole ? block : from + 1;
  if (role !== "division" && sizeOf(body, end, limit) === 0) return to;
  const title = joined(body, { from, to: end });
  // A bare number under a heading starts the first subsection.
  if (readLabel(title)?.titled === false) return to;
  if (mark.titled) return whole && (isCapitals(title) || looksLikeTitle(title) || wraps(body, to)) ? end : to;
  return (whole || isCapitals(title) || hasChinese(title)) && looksLikeTitle(title) ? end : to;
}

/** Whether a line goes on with a title in sentence case that filled the line above. */
function wraps(body: Body, line: number): boolean {
  return body.text[line - 1].length > MAX_TITLE_LENGTH / 2 && /^[a-z]/.test(body.text[line]);
}
