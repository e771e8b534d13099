import { type Body, nextText } from "./body.ts";
import type { Mark } from "./label.ts";
import { markdownStyle } from "./markdown.ts";
import {
  announcesList,
  hasChinese,
  isCapitals,
  isTitleCase,
  looksLikeTitle,
  MAX_TITLE_LENGTH,
  undecorated,
} from "./wording.ts";

const ENDING = /^(?:the end|end|finis|[（(]?(?:全[书書文])?完[）)]?)\.?$/i;
/** More blank lines than this above a title mean no more than this many. */
const WIDE_SPACE = 3;
const MAX_CONTENTS_LINES = 300;

/** Lines that could be titles without a number, in families by how they are set. */
export function findTitles(body: Body): Mark[] {
  const titles: Mark[] = [];
  let previous = -Infinity;
  for (let line = body.from; line < body.to; line++) {
    if (body.text[line] === "") continue;
    for (const family of stylesOf(body, line, line - previous - 1)) {
      titles.push(titleAt(line, family));
    }
    previous = line;
  }
  return titles;
}

/** The lines that repeat an entry of the contents, whatever their case, articles, punctuation and page numbers. */
export function findListedTitles(body: Body): Mark[] {
  const start = body.text.findIndex(announcesList);
  if (start < 0) return [];
  const entries = new Set<string>();
  const titles: Mark[] = [];
  let listing = true;
  for (let line = start + 1; line < body.to; line++) {
    const text = body.text[line];
    if (text === "" || text.length > MAX_TITLE_LENGTH) continue;
    const alone = !body.text[line - 1] && !body.text[line + 1];
    if (!listing && !alone) continue;
    const key = text.toLowerCase().replace(/\b(?:an?|the)\b|\P{L}/gu, "");
    if (alone && entries.delete(key)) {
      titles.push(titleAt(line, "listed"));
      listing = false;
    } else if (listing && key !== "") entries.add(key);
    if (line - start > MAX_CONTENTS_LINES) listing = false;
  }
  return titles;
}

export function titleAt(line: number, family: string): Mark {
  return { kind: "counter", family, number: undefined, titled: true, line, column: 0 };
}

function stylesOf(body: Body, line: number, blanksAbove: number): string[] {
  const text = body.text[line];
  if (text.length > MAX_TITLE_LENGTH) return [];
  const style = markdownStyle(body, line);
  if (style) return [`${style === "bold" ? "bold" : "markdown"} ${style}`];
  if (
    blanksAbove === 0 ||
    ENDING.test(text) ||
    announcesList(text) ||
    !looksLikeTitle(text) ||
    /^["“'‘(]|^by /i.test(text)
  )
    return [];
  const chinese = hasChinese(text);
  const next = nextText(body, line + 1);
  // A title has text under it; a signature or a line of a list has none, or another short line.
  if (next === body.to || (!chinese && next === line + 1 && !isCapitals(text))) return [];
  if (isCapitals(body.text[next]) && isCapitals(text) && blanksAbove < 2) return [];
  const plain = undecorated(text);
  const lettering = isCapitals(plain) ? "capitals" : "mixed";
  if (lettering === "mixed" && blanksAbove === 1 && !chinese && (!isTitleCase(plain) || /[.!?]$/.test(plain)))
    return [];
  return Array.from({ length: Math.min(blanksAbove, WIDE_SPACE) }, (_, index) => `${lettering} ${index + 1}`);
}
