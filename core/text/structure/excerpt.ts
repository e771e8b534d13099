import type { Language } from "../../../schemas/common.ts";
import type { ChapterText } from "../../../schemas/novels.ts";
import { readName } from "./names.ts";
import { readLabel } from "./read-label.ts";
import { looksLikeTitle, MAX_TITLE_LENGTH } from "./wording.ts";

const MAX_TITLE_LINES = 3;

/** Splits one chapter that is already cut out of its book and has a paragraph a line. */
export function splitChapter(text: string, language: Language): ChapterText {
  const paragraphs: string[] = [];
  for (const line of text.split(separator(text, language))) {
    const paragraph = line.trim();
    if (paragraph !== "") paragraphs.push(paragraph);
  }
  const titles = paragraphs.splice(0, countTitleLines(paragraphs));
  return { title: [...new Set(titles)].join(" / "), paragraphs };
}

/** Chinese text that has lost its line ends still has the indents. */
function separator(text: string, language: Language): string {
  if (text.includes("\n")) return "\n";
  return language === "zh" && !text.includes("\r") ? "\u3000\u3000" : "\r";
}

/** A volume's heading may stand above the chapter's, and sites often print the chapter's twice. */
function countTitleLines(lines: string[]): number {
  const most = Math.min(lines.length - 1, MAX_TITLE_LINES);
  if (most < 1 || lines[0].length > MAX_TITLE_LENGTH) return 0;
  const kind = readLabel(lines[0])?.kind;
  const labelled = kind !== undefined && kind !== "loose";
  if (!labelled && readName(lines[0]) === undefined && !looksLikeTitle(lines[0])) return 0;
  let chapterNamed = kind === "chapter";
  let count = 1;
  for (; count < most; count++) {
    const line = lines[count];
    if (line === lines[count - 1]) continue;
    if (chapterNamed || line.length > MAX_TITLE_LENGTH || readLabel(line)?.kind !== "chapter") break;
    chapterNamed = true;
  }
  return count;
}
