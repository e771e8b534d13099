import { markdownStyle } from "./markdown.ts";
import { undecorated } from "./wording.ts";

const OPENING_LINES = 40;
const MAX_LINE_LENGTH = 300;

const TITLE = /^(?:Title:|[书書]名[:：])\s*(.+)/;
const BRACKETED_TITLE = /^《([^》]+)》(?:$|.*作者[:：])/;
const AUTHOR = /^Authors?:\s*(.+)|^(?:《.*)?作\s*者[:：]\s*(.+)/;
const FIRST_LINE = /Project Gutenberg(?:'s)? E-?(?:text|book)(?: of|,|:)? ([^*]+)/i;

/** The title and author that a file states at its top, each "" if it does not. */
export function readByline(lines: string[]): { title: string; author: string } {
  const opening = lines
    .slice(0, OPENING_LINES)
    .map((line) => (line.length > MAX_LINE_LENGTH ? "" : line.trimEnd()));
  const [title = "", author = ""] = FIRST_LINE.exec(opening.find(Boolean) ?? "")?.[1].split(/,? by /) ?? [];
  return {
    title: field(opening, TITLE) ?? field(opening, BRACKETED_TITLE) ?? title.trim(),
    author: field(opening, AUTHOR) ?? author.trim(),
  };
}

/** The first line of a title page, if Markdown makes it a heading of the top rank. */
export function markdownTitle(raw: string[], line: number | undefined): string {
  if (line === undefined) return "";
  const top = raw.slice(line, line + 2);
  return /^[1=]$/.test(markdownStyle({ raw: top, text: top }, 0) ?? "") ? undecorated(top[0]) : "";
}

function field(lines: string[], pattern: RegExp): string | undefined {
  for (const [index, line] of lines.entries()) {
    const match = pattern.exec(line.trimStart());
    if (!match) continue;
    // Project Gutenberg continues a long field on an indented line.
    const more =
      /^[A-Z]/.test(line) && /^ {2,}[^\s:][^:]*$/.test(lines[index + 1] ?? "")
        ? ` ${lines[index + 1].trim()}`
        : "";
    return (match[1] ?? match[2]) + more;
  }
  return undefined;
}
