import type { Body } from "./body.ts";
import { withCountingLines } from "./counting.ts";
import type { Label, Mark } from "./label.ts";
import { type Place, readName } from "./names.ts";
import { CHINESE_NUMBER, chineseValue } from "./numerals.ts";
import { FULL_LINE, type Wrapping } from "./paragraphs.ts";
import { readLabel } from "./read-label.ts";
import { endsSentence, looksLikeTitle, MAX_TITLE_LENGTH, undecorated } from "./wording.ts";

export type NamedMark = { line: number; place: Place };

/** Most lines are inside a paragraph, where only these can be labels: a cheap test before the full one. */
const INNER_LABEL = { en: /^[\W_]{0,8}chap|^.{1,12}$/i, zh: /第|^\S{1,9}[回章]\s|^.{1,12}$/ };
const MID_LINE = new RegExp(`[。．！？”」]\\s?(第(${CHINESE_NUMBER})([回章]))\\s`);
/** A title may wrap onto this many further lines. */
export const MAX_TITLE_WRAP = 3;

/** Every line that is worded like a heading and stands where one could. */
export function findMarks(body: Body, wrapping: Wrapping): { marks: Mark[]; names: NamedMark[] } {
  const marks: Mark[] = [];
  const names: NamedMark[] = [];
  const short: number[] = [];
  const chinese = body.language === "zh";
  for (let line = body.from; line < body.to; line++) {
    const text = body.text[line];
    if (text === "") continue;
    const before = body.text[line - 1];
    const opens = !before || !wrapping.wrapped || marks.at(-1)?.line === line - 1;
    const stands = opens || (text.length < wrapping.width / 2 && endsSentence(before));
    if (!stands && !INNER_LABEL[body.language ?? "en"].test(text)) continue;
    if (stands && text.length <= MAX_TITLE_LENGTH && !runsOn(body, line, wrapping)) short.push(line);
    const label = readLabel(text);
    if (label) marks.push({ ...trusted(label, body, line, stands, wrapping), line, column: 0 });
    else if (chinese) marks.push(...midLine(text, line));
    const mayBeName = (opens || (stands && chinese)) && (!label || label.kind === "counter");
    const place = mayBeName ? readName(text) : undefined;
    if (place) names.push({ line, place });
  }
  return { marks: withCountingLines(body, short, marks), names };
}

/** A label inside a paragraph, or at the head of a long one, is only a loose one. */
function trusted(label: Label, body: Body, line: number, stands: boolean, wrapping: Wrapping): Label {
  const placed = stands || (label.kind === "chapter" && interrupts(label, body, line));
  const sure = placed && !(label.titled && runsOn(body, line, wrapping));
  return sure ? label : { ...label, kind: "loose" };
}

/** Whether a chapter's label is a heading although no blank line comes before it. */
function interrupts(label: Label, body: Body, line: number): boolean {
  const text = undecorated(body.text[line]);
  if (body.language === "zh" || text.startsWith("CHAPTER")) return true;
  return (
    text.startsWith("Chap") && (endsSentence(body.text[line - 1]) || (!label.titled && !text.endsWith(".")))
  );
}

function runsOn(body: Body, line: number, wrapping: Wrapping): boolean {
  const text = body.text[line];
  if (!wrapping.wrapped) return text.length > MAX_TITLE_LENGTH && !looksLikeTitle(text) && endsSentence(text);
  const following = body.text.slice(line + 1, line + 2 + MAX_TITLE_WRAP);
  return (
    text.length > wrapping.width * FULL_LINE &&
    following.every(Boolean) &&
    following.some((next) => /^[a-z]/.test(next)) &&
    !looksLikeTitle(text)
  );
}

/** A Chinese file that has lost line ends has headings right after the full stop of the chapter before. */
function midLine(text: string, line: number): Mark[] {
  const match = text.includes("第") ? MID_LINE.exec(text) : null;
  if (!match) return [];
  const column = text.indexOf(match[1], match.index);
  return [
    {
      kind: "loose",
      family: match[3],
      number: chineseValue(match[2]),
      titled: true,
      line,
      column,
    },
  ];
}
