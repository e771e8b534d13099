// Headings in no known style: short lines that are worded alike around a number that counts up.
import type { Body } from "./body.ts";
import type { Mark } from "./label.ts";
import { byFamily } from "./lists.ts";
import { CHINESE_NUMBER, chineseValue, leadingNumeral } from "./numerals.ts";
import { hasWords } from "./wording.ts";

/** A number in digits, in Chinese before a unit or a gap, or written in any way after the word "chapter". */
const NUMBER = new RegExp(
  `\\d+|(?<=[第章回])${CHINESE_NUMBER}|${CHINESE_NUMBER}(?!\\p{L})|(?<=(?:Chapter|CHAPTER) )(?=[A-Z])`,
  "gu",
);
const CHAPTER_WORD = /(?:\bch(?:ap(?:ter)?)?|(?<=\d)c)\W{0,3}$/i;
const CHINESE_UNIT = /^\s?([章回话話])|^/;
/** Words before a number that are a sentence, or that point to a chapter instead of heading it. */
const NOT_A_HEADING =
  /^["“‘「『]|[。，！？]|\b(?:end of|next|prev(?:ious)?|see|in)\b\W*\w*\W*$|[上下]一[章页頁]/i;
/** "Strength: 12" is a line of a game's status, and may well count up. */
const FIELD = /^[^\d:：]+[:：]\s*$/;
const SENTENCE = /。|[,，;]$|[a-z][.!?]["”’]$|^\W*[a-z]+ .*\.$/;

const MAX_NUMBERS_A_LINE = 4;
const MIN_STEPS = 2;
/** Of the changes from one number to the next, this share must be steps of one or new starts. */
const MIN_ORDERLY_SHARE = 0.7;

const COUNTING = "counting ";

export function isCounting({ family }: Mark): boolean {
  return family.startsWith(COUNTING);
}

type Series = { marks: Mark[]; steps: number; worded: string | undefined };

/** `marks`, with those of `lines` added or read anew that count up. A line that says "chapter" is left as it is. */
export function withCountingLines(body: Body, lines: number[], marks: Mark[]): Mark[] {
  const known = new Map(marks.map((mark) => [mark.line, mark]));
  const stated = new Set(marks.flatMap(({ kind, number }) => (kind === "chapter" ? [number] : [])));
  const candidates = lines.flatMap((line) => {
    const mark = known.get(line);
    return mark?.kind === "chapter" || mark?.kind === "loose" ? [] : readings(body.text[line], line);
  });
  const series = byFamily(candidates)
    .flatMap((family) => seriesOf(family, stated) ?? [])
    .sort((a, b) => Number(Boolean(b.worded)) - Number(Boolean(a.worded)) || b.steps - a.steps);
  const claimed = new Set<number>();
  for (const { marks: found, worded } of series) {
    if (found.filter(({ line }) => claimed.has(line)).length * 2 > found.length) continue;
    const understood = found.filter(({ line, number }) => known.get(line)?.number === number);
    const alreadyRead = !worded && understood.length * 2 > found.length;
    for (const mark of found) {
      if (!alreadyRead && !claimed.has(mark.line))
        known.set(mark.line, worded ? { ...mark, kind: "chapter", family: worded } : mark);
      claimed.add(mark.line);
    }
  }
  return [...known.values()].sort((a, b) => a.line - b.line);
}

/** One for each number of a line. Its family is how the line starts and what touches the number. */
function readings(text: string, line: number): Mark[] {
  const found: Mark[] = [];
  for (const { 0: digits, index } of text.matchAll(NUMBER)) {
    const [before, after] = [text.slice(0, index), text.slice(index + digits.length)];
    if (found.length === MAX_NUMBERS_A_LINE || NOT_A_HEADING.test(before) || SENTENCE.test(after)) break;
    if (FIELD.test(before) && digits !== "" && !hasWords(after) && !CHAPTER_WORD.test(before)) break;
    const spelled = digits === "" ? leadingNumeral(after) : undefined;
    if (digits === "" && !spelled) continue;
    const shape = before.toLowerCase().replace(/\d+/g, "0");
    // In "Shell 2.1" the word is the arc's, and changes with it.
    const start = shape.endsWith("0.") ? "" : /^(?:[a-z]+|.)?/u.exec(shape)?.[0];
    const touching = /(?:[a-z]+|[\p{L}\d])?[^\p{L}\d]{0,3}$/u.exec(shape)?.[0];
    const unit = before.trimEnd().endsWith("第")
      ? CHINESE_UNIT.exec(after)?.[1]
      : /[章回]$/.exec(before)?.[0];
    const word = unit ?? (CHAPTER_WORD.test(before) ? "chapter" : "");
    found.push({
      kind: "counter",
      family: `${COUNTING}${start} ${touching}\n${word}`,
      number: spelled?.value ?? chineseValue(digits),
      titled: hasWords(after.slice(spelled?.length).replace(CHINESE_UNIT, "")),
      line,
      column: 0,
    });
  }
  return found;
}

function seriesOf(marks: Mark[], stated: Set<number | undefined>): Series | undefined {
  const numbers = marks.map(({ number = 0 }) => number).filter((number, i, all) => number !== all[i - 1]);
  const steps = numbers.filter((number, i) => number === numbers[i - 1] + 1).length;
  const starts = numbers.filter((number, i) => i > 0 && number <= 1).length;
  const worded = marks[0].family.split("\n").at(-1) || undefined;
  // Lines with the numbers of the plain headings only mention those chapters.
  if (worded && numbers.filter((number) => stated.has(number)).length * 2 > numbers.length) return undefined;
  const amongStated = worded && numbers.some((number) => stated.has(number - 1) || stated.has(number + 1));
  const counts =
    steps >= (worded ? 1 : MIN_STEPS) && steps + starts >= (numbers.length - 1) * MIN_ORDERLY_SHARE;
  return counts || amongStated ? { marks, steps, worded } : undefined;
}
