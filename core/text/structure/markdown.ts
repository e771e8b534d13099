// What Markdown says about a book: its headings, and the front matter that names it.
import type { Body, Omission } from "./body.ts";

const MAX_FRONT_MATTER_LINES = 60;
const FIELD = /^(\w[\w -]*?)(?::| =)(?:\s+(.*))?$/;

/** The depth of a heading that starts with `#`, or 0. */
export function markdownLevel(text: string): number {
  return /^#{1,6}(?=\s)/.exec(text)?.[0].length ?? 0;
}

/** How Markdown marks a line as a title, if it does: a depth, `=` or `-` for a line under it, or `bold`. */
export function markdownStyle({ text, raw }: Pick<Body, "text" | "raw">, line: number): string | undefined {
  const level = markdownLevel(text[line]);
  if (level > 0) return `${level}`;
  if (text[line - 1] || /[.。,，"”]$/.test(text[line])) return undefined;
  const underline = /^(?:(=){3,}|(-){3,})\s*$/.exec(raw[line + 1] ?? "");
  if (underline) return underline[1] ?? underline[2];
  return /^(\*\*|__)[^*_[]+\1$/.test(text[line]) ? "bold" : undefined;
}

export type FrontMatter = { omitted: Omission[]; title?: string; author?: string };

/** The fields between two lines of `---`, or TOML's `+++`, at the top of a file. */
export function readFrontMatter(lines: string[]): FrontMatter {
  const fence = lines[0]?.trimEnd();
  if (fence !== "---" && fence !== "+++") return { omitted: [] };
  const top = lines.slice(1, MAX_FRONT_MATTER_LINES).map((line) => line.trimEnd());
  const end = top.findIndex((line) => line === fence || line === "...");
  const block = top.slice(0, Math.max(0, end));
  if (!FIELD.test(block[0] ?? "") || !block.every((line) => FIELD.test(line) || /^(?:[\s#-]|$)/.test(line)))
    return { omitted: [] };
  const fields = block.map((line) => FIELD.exec(line));
  const [title, author] = ["title", "author"].map((name) =>
    fields.find((field) => field?.[1].toLowerCase() === name)?.[2]?.replace(/^(["'])(.*)\1$/, "$2"),
  );
  return { omitted: [{ from: 0, to: end + 2, what: "front matter" }], title, author };
}
