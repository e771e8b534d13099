import { type Body, median, nextText, pieces, sizeOf } from "./body.ts";
import { isCounting } from "./counting.ts";
import type { Mark } from "./label.ts";
import { byFamily } from "./lists.ts";
import { inSequence, withGapsFilled, withoutInsets } from "./sequence.ts";
import { findListedTitles, findTitles } from "./titles.ts";
import { looksLikeProse } from "./wording.ts";

/** About the median chapter of the corpus, in characters. It settles which of two nested levels is the chapter. */
const TYPICAL_CHAPTER = 15_000;
/** Headings that leave more than this share of a book in one piece are not what divides it. */
const MAX_PIECE_SHARE = 0.7;
/** How many times nearer to the typical size a weaker kind of heading must come to be preferred. */
const HANDICAP = { stated: 0.5, counter: 1, division: 2, loose: 4, markdown: 0.25, listed: 1.5, bold: 2 };
/** The same for titles alone, by the number of blank lines above them. */
const TITLE_HANDICAP: Record<string, number> = { 1: 12, 2: 7, 3: 4 };
/** Real chapters are about this uneven at most; far beyond it, the numbers belong to a list or an inset. */
const USUAL_UNEVENNESS = 3;
const MAX_UNEVENNESS = 20;
/** Two lines that start with a number, or look like titles, can be chance. */
const MIN_TITLED = 3;
/** Titles alone that cut finer than this head scenes or list items, unless the whole text is tiny. */
const MIN_TITLED_SIZE = 1500;
/** Numbers of which more than this share fall inside a sentence are page numbers. */
const MAX_INTERRUPTING_SHARE = 0.2;

/** Each family tried costs a pass over all marks. */
const MAX_FAMILIES = 12;

type Option = { marks: Mark[]; handicap: number };

/** Picks the family of headings that divides the book into chapters. `marks` hold no list entries. */
export function chooseChapters(body: Body, marks: Mark[]): Mark[] {
  const stated = byFamily(marks.filter(({ kind }) => kind === "chapter"))
    .sort((a, b) => b.length - a.length)
    .map((family) => withGapsFilled(withoutInsets(body, family), marks));
  const plain = stated.find(
    (chapters) =>
      chapters.length > 1 && divides(body, chapters) && unevenness(body, chapters) <= USUAL_UNEVENNESS,
  );
  if (plain) return plain;

  // Headings that say "chapter" yield only to a family that finds more.
  const rivals = [...countedOptions(body, marks), ...titleOptions(body)].filter(
    (option) => option.marks.length > (stated[0]?.length ?? 0),
  );
  const uneven = stated
    .filter((family) => family.length > 1)
    .map((family) => ({ marks: family, handicap: HANDICAP.stated }));
  return nearestTypical(body, [...uneven, ...rivals]) ?? stated[0] ?? [];
}

function countedOptions(body: Body, marks: Mark[]): Option[] {
  const sure = byFamily(marks.filter(({ kind }) => kind === "counter" || kind === "division")).map(
    (family) => ({
      run: isCounting(family[0]) ? family : inSequence(family),
      handicap: family[0].kind === "division" ? HANDICAP.division : HANDICAP.counter,
    }),
  );
  const loose = byFamily(marks)
    .filter(([first]) => /^(?:chapter|[章回])$/.test(first.family))
    .map((family) => ({ run: inSequence(family), handicap: HANDICAP.loose }));
  return [...sure, ...loose]
    .filter(({ run }) => run.length > 0 && (!isCounting(run[0]) || startsNearTop(body, run)))
    .filter(({ run }) => run.length >= (run[0]?.family.endsWith("titled") ? MIN_TITLED : 2))
    .sort((a, b) => b.run.length - a.run.length)
    .slice(0, MAX_FAMILIES)
    .map(({ run, handicap }) => ({
      marks: run[0].kind === "division" ? run : withGapsFilled(run, marks),
      handicap,
    }))
    .filter(
      ({ marks: run }) =>
        divides(body, run) && unevenness(body, run) <= MAX_UNEVENNESS && !arePageNumbers(body, run),
    );
}

/** A hero's level counts up as well, but only from somewhere in the story. */
function startsNearTop(body: Body, marks: Mark[]): boolean {
  const [front, ...rest] = pieces(body, marks);
  return front <= 2 * median(rest);
}

function arePageNumbers(body: Body, marks: Mark[]): boolean {
  if (sizeOf(body) < TYPICAL_CHAPTER) return false;
  const interrupting = marks.filter(
    ({ line, kind }) => kind !== "loose" && /^[a-z]/.test(body.text[nextText(body, line + 1)] ?? ""),
  );
  return interrupting.length > marks.length * MAX_INTERRUPTING_SHARE;
}

function titleOptions(body: Body): Option[] {
  return byFamily([...findListedTitles(body), ...findTitles(body)])
    .map((family) => (family[0].family.startsWith("bold") ? withoutRecurring(body, family) : family))
    .map((family) =>
      family.filter((mark, index) => headsProse(body, mark.line, family[index + 1]?.line ?? body.to)),
    )
    .filter((marks) => marks.length > 1 && divides(body, marks))
    .flatMap((marks) => {
      const [style, blanks] = marks[0].family.split(" ");
      if (style === "markdown")
        return [{ marks, handicap: areDistinct(body, marks) ? HANDICAP.markdown : HANDICAP.division }];
      const handicap = style === "listed" || style === "bold" ? HANDICAP[style] : TITLE_HANDICAP[blanks];
      return areTitles(body, marks) ? [{ marks, handicap }] : [];
    });
}

/** Bold type also marks whose view a scene takes, and such a line comes again. */
function withoutRecurring(body: Body, marks: Mark[]): Mark[] {
  const uses = new Map<string, number>();
  for (const { line } of marks) uses.set(body.text[line], (uses.get(body.text[line]) ?? 0) + 1);
  return marks.filter(({ line }) => uses.get(body.text[line]) === 1);
}

function areDistinct(body: Body, marks: Mark[]): boolean {
  return new Set(marks.map(({ line }) => body.text[line])).size * 2 > marks.length;
}

function headsProse(body: Body, line: number, next: number): boolean {
  for (let index = line + 1; index < next; index++) if (looksLikeProse(body.text[index])) return true;
  return false;
}

function areTitles(body: Body, marks: Mark[]): boolean {
  const [front, ...rest] = pieces(body, marks);
  const typical = median(rest);
  const large = typical >= Math.min(MIN_TITLED_SIZE, sizeOf(body) / 10);
  return marks.length >= MIN_TITLED && areDistinct(body, marks) && large && front <= 2 * typical;
}

function divides(body: Body, marks: Mark[]): boolean {
  const [front, ...rest] = pieces(body, marks);
  const limit = sizeOf(body) * MAX_PIECE_SHARE;
  // A short text may well be that uneven.
  return front <= limit && rest.every((size) => size <= Math.max(limit, 2 * TYPICAL_CHAPTER));
}

/** The size of the piece that an average character is in, over the median piece's: 1 if all are alike. */
function unevenness(body: Body, marks: Mark[]): number {
  const sizes = pieces(body, marks);
  const weighted = sizes.reduce((sum, size) => sum + size * size, 0) / sizeOf(body);
  return weighted / Math.max(1, median(sizes.slice(1)));
}

function nearestTypical(body: Body, options: Option[]): Mark[] | undefined {
  const typical = Math.min(TYPICAL_CHAPTER, sizeOf(body) / 4);
  const ranked = options.map(({ marks, handicap }) => {
    const size = Math.max(1, median(pieces(body, marks).slice(1)));
    return {
      marks,
      distance: Math.max(size / typical, typical / size) * Math.max(1, unevenness(body, marks)) * handicap,
    };
  });
  return ranked.sort((a, b) => a.distance - b.distance)[0]?.marks;
}
