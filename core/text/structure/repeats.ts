// Headings that stand again inside their chapter, and the page numbers that come with them.
import { type Body, nextText, type Omission } from "./body.ts";
import { isCounting } from "./counting.ts";
import type { Mark } from "./label.ts";
import { lettersOf } from "./wording.ts";

/** What a heading gains when it is printed again: a page count, or a word for going on or ending. */
const ADDITION =
  /第\s?\d+\s?(?:\/\s?\d+\s?)?[页頁]|[（([]\s?\d+\s?\/\s?\d+\s?[）)\]]|\bpage \d+(?: of \d+|\s?\/\s?\d+)?|^\W*(?:the )?end of\b|\b(?:ends?|fin|continued|cont['’]?d?)\W*$|[（(\s](?:[续續完]|[结結]束)[）)]?$/gi;
const FORM_FEED = "\f";

/** The marks that repeat the heading of the chapter that they stand in. */
export function findRepeats(body: Body, marks: Mark[]): Mark[] {
  const labels = marks.filter(
    (mark) => mark.kind === "chapter" || mark.kind === "division" || isCounting(mark),
  );
  const found: { mark: Mark; sure: boolean }[] = [];
  const open = new Map<string, Mark>();
  let headings = 0;
  for (const [index, mark] of labels.entries()) {
    if (mark.kind === "division") {
      open.clear();
      continue;
    }
    const first = open.get(mark.family);
    const next = labels[index + 1];
    // 4, 4, 6 is a misprint.
    const skips = next?.family === mark.family && next.number === (mark.number ?? 0) + 2;
    const misprint = skips && first?.number === mark.number;
    const likeness = first && !misprint ? compare(body, first, mark) : "other";
    if (likeness === "other") {
      open.set(mark.family, mark);
      headings++;
    } else found.push({ mark, sure: likeness === "repeat" });
  }
  // A bare number that stands twice may be the author's slip, unless that is the book's habit.
  const habit = found.length > 1 && found.length * 2 >= headings;
  return found.filter(({ sure }) => sure || habit).map(({ mark }) => mark);
}

function compare(body: Body, first: Mark, second: Mark): "repeat" | "same number" | "other" {
  const [head, again] = [first, second].map(({ line }) => lettersOf(body.text[line].replace(ADDITION, "")));
  // A site puts its own number before the author's heading, which then opens the text.
  if (head !== again && head.endsWith(again) && first.titled) return "repeat";
  if (first.number !== second.number) return "other";
  const [below, belowAgain] = [first, second].map(({ line }) => body.text[nextText(body, line + 1)] ?? "");
  // A chapter that was pasted twice stays a chapter, and is noted as a copy.
  if (below === belowAgain || !`${head}${lettersOf(below)}`.startsWith(again)) return "other";
  return second.titled || again !== lettersOf(body.text[second.line]) ? "repeat" : "same number";
}

/** Text from a PDF has a form feed between pages, and the page's number beside it. */
export function findPageNumbers(lines: string[]): Omission[] {
  const feet: number[] = [];
  let previous = -1;
  for (let line = 0; line < lines.length; line++) {
    if (lines[line] === "") continue;
    if (lines[line][0] === FORM_FEED && /^[\s-]*\d{1,4}[\s-]*$/.test(lines[previous] ?? ""))
      feet.push(previous);
    previous = line;
  }
  return feet.map((line) => ({ from: line, to: line + 1, what: "page number" }));
}
