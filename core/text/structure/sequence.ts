import { type Body, median, pieces, sizeOf } from "./body.ts";
import { isBare, type Mark } from "./label.ts";

/** A sequence survives this many lost or misprinted headings in a row. */
const MAX_SKIPPED = 2;
/** A sequence that does not start at 1 needs this many members to be more than chance. */
const MIN_UNANCHORED = 4;
/** The most chapters that a story within one chapter is taken to have. */
const MAX_INSET = 30;

/** The marks of one family that count upwards, starting again by volume but not inside a chapter. */
export function inSequence(family: Mark[]): Mark[] {
  const runs: Mark[][] = [];
  const endingAt = new Map<number, Mark[]>();
  for (const mark of family) {
    if (mark.number === undefined) continue;
    let run = continued(endingAt, mark.number);
    if (!run) {
      run = [];
      runs.push(run);
    }
    run.push(mark);
    endingAt.set(mark.number, run);
  }
  const kept: Mark[] = [];
  for (const run of runs) {
    const long = run.length >= ((run[0].number ?? 0) <= 1 ? 2 : MIN_UNANCHORED);
    const steady =
      run.filter((mark, index) => mark.number === (run[index - 1]?.number ?? 0) + 1).length * 2 >= run.length;
    if (!long || !steady) continue;
    const reached = kept.at(-1)?.line ?? -1;
    for (const mark of run) if (mark.line > reached) kept.push(mark);
  }
  return kept;
}

/** Takes out of `endingAt` the run that a number continues with the fewest numbers skipped. */
function continued(endingAt: Map<number, Mark[]>, number: number): Mark[] | undefined {
  for (let last = number - 1; last >= Math.max(0, number - 1 - MAX_SKIPPED); last--) {
    const run = endingAt.get(last);
    if (endingAt.delete(last)) return run;
  }
  return undefined;
}

/**
 * Drops the chapters of a story within the story: a few that interrupt the numbering,
 * after which it goes on as if they were not there.
 */
export function withoutInsets(body: Body, family: Mark[]): Mark[] {
  const typical = median(pieces(body, family).slice(1));
  const kept: Mark[] = [];
  for (let index = 0; index < family.length; index++) {
    const { number, line } = family[index];
    kept.push(family[index]);
    if (number === undefined || family[index + 1]?.number === number + 1) continue;
    const ahead = family.slice(index + 1, index + 2 + MAX_INSET);
    const count = ahead.findIndex((mark) => mark.number === number + 1);
    if (count < 1 || ahead[count - 1].number === number) continue;
    const brief = sizeOf(body, line, ahead[count].line) < (typical * (count + 1)) / 2;
    // Otherwise it could be a new volume that has lost a heading or two.
    const farBehind = ahead[0].number === 1 && number - (ahead[count - 1].number ?? 0) > MAX_SKIPPED;
    if (brief || farBehind) index += count;
  }
  return kept;
}

/**
 * Adds the headings that the numbering calls for but that are worded unlike the rest: a bare `XLI` after
 * `Chapter XL`, a misprinted number, a heading run into the text.
 */
export function withGapsFilled(chapters: Mark[], marks: Mark[]): Mark[] {
  const filled: Mark[] = [];
  let cursor = 0;
  for (let index = 0; index <= chapters.length; index++) {
    const before = chapters[index - 1];
    const after = chapters[index];
    const between: Mark[] = [];
    for (; cursor < marks.length && marks[cursor].line <= (after?.line ?? Infinity); cursor++) {
      if (marks[cursor] !== after && marks[cursor].kind !== "division") between.push(marks[cursor]);
    }
    for (const mark of missing(before, after, between)) filled.push(mark);
    if (after) filled.push(after);
  }
  return filled;
}

function missing(before: Mark | undefined, after: Mark | undefined, between: Mark[]): Mark[] {
  if (before && before.number === undefined) return [];
  let last = before?.number ?? 0;
  const limit = after?.number ?? Infinity;
  if (limit === last + 1 || (!before && limit <= 1)) return [];
  const bounded = limit > last && limit < Infinity;
  const found: Mark[] = [];
  // A family that counts up from below on its own is numbering subsections.
  const passedOver = new Map<string, number | undefined>();
  for (const mark of between) {
    const { number = -1, family, kind } = mark;
    const fits = bounded
      ? number > last && number < limit && (number === last + 1 || family === after?.family)
      : number === last + 1 && (kind === "chapter" || (kind === "counter" && isBare(mark)));
    if (fits && passedOver.get(family) !== number - 1) {
      found.push(mark);
      last = number;
    } else passedOver.set(family, number);
  }
  if (found.length > 0 || limit !== last + 2) return found;
  const misprinted = between.filter((mark) => mark.family === after?.family && mark.kind !== "loose");
  return before && misprinted.length === 1 ? misprinted : [];
}
