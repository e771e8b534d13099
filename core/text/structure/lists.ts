import { type Body, median, sizeOf } from "./body.ts";
import type { Mark } from "./label.ts";
import { endsSentence, MAX_TITLE_LENGTH } from "./wording.ts";

/** The longest summary that a contents list gives under an entry, in characters. */
const MAX_ENTRY_SIZE = 600;
/** Short sections that make up more of a book than this are its chapters, not a list of them. */
const MAX_LIST_SHARE = 0.25;

export function byFamily(marks: Mark[]): Mark[][] {
  const families = new Map<string, Mark[]>();
  for (const mark of marks) {
    const family = families.get(mark.family);
    if (family) family.push(mark);
    else families.set(mark.family, [mark]);
  }
  return [...families.values()];
}

/** Drops the second of two headings that have the same number and no sentence between them. */
export function withoutDoubles(body: Body, marks: Mark[]): Mark[] {
  return marks.filter((mark, index) => {
    const before = marks[index - 1];
    if (before?.number !== mark.number || before.family !== mark.family) return true;
    return (
      gap(body, before, mark) > MAX_ENTRY_SIZE ||
      body.text.slice(before.line + 1, mark.line).some(endsSentence)
    );
  });
}

/** Runs of marks that list things (the contents, notes by chapter) instead of heading them. */
export function findLists(body: Body, marks: Mark[]): Mark[][] {
  const uses = new Map<number | undefined, number>();
  for (const { number } of marks) uses.set(number, (uses.get(number) ?? 0) + 1);
  const recurs = (streak: Mark[]): boolean =>
    streak.filter(({ number }) => uses.get(number) !== 1).length * 2 > streak.length;

  return byFamily(marks).flatMap((family) => {
    const streaks = closeStreaks(body, family);
    const covered = streaks.reduce(
      (sum, streak) => sum + sizeOf(body, streak[0].line, streak[streak.length - 1].line),
      0,
    );
    const minor = covered < sizeOf(body) * MAX_LIST_SHARE;
    const listed: boolean[] = [];
    for (const [index, streak] of streaks.entries()) {
      // Short chapters in a row go on from a full one; a list starts its own count.
      const goesOn = !listed[index - 1] && streaks[index - 1]?.at(-1)?.number === (streak[0].number ?? 0) - 1;
      const empty = median(streak.slice(1).map((mark, before) => gap(body, streak[before], mark))) === 0;
      const listLike = streak.length === 2 ? empty && recurs(streak) : empty || (minor && recurs(streak));
      listed.push(streak.length > 1 && listLike && !goesOn);
    }
    // A part with one chapter, or a misprinted number, leaves a stub inside the list.
    const inside = (index: number): boolean =>
      listed[index - 1] &&
      listed[index + 1] &&
      sizeOf(body, streaks[index][0].line, streaks[index + 1][0].line) < MAX_ENTRY_SIZE;
    return streaks.filter((_, index) => listed[index] || inside(index));
  });
}

/** Cuts a family wherever the numbers stop rising or a chapter's worth of text intervenes. */
function closeStreaks(body: Body, family: Mark[]): Mark[][] {
  const streaks: Mark[][] = [];
  for (const [index, mark] of family.entries()) {
    const before = family[index - 1];
    const step = before?.number === undefined ? 0 : (mark.number ?? before.number + 1) - before.number;
    const close = step > 0 && gap(body, before, mark) <= (step === 1 ? MAX_ENTRY_SIZE : 2 * MAX_TITLE_LENGTH);
    if (close) streaks[streaks.length - 1].push(mark);
    else streaks.push([mark]);
  }
  return streaks;
}

function gap(body: Body, before: Mark, after: Mark): number {
  return before.kind === "loose"
    ? sizeOf(body, before.line, after.line)
    : sizeOf(body, before.line + 1, after.line);
}
