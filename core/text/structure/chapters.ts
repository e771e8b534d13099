import type { ChapterText } from "../../../schemas/novels.ts";
import { type Body, nextText, type Omission, sizeOf } from "./body.ts";
import type { Heading } from "./outline.ts";
import { readParagraphs, type Wrapping } from "./paragraphs.ts";
import { undecorated } from "./wording.ts";

export type Chapter = ChapterText & { line: number };

/** Text before the first heading is a chapter of its own from this many characters; less opens the first one. */
const MIN_OPENING_SIZE = 4000;
/** The label of a heading that has run into its text. */
const RUN_IN_LABEL = /^.{0,40}?第.{1,12}?[回章节節话話卷]|^\S{1,12}(?: [\dIVXLC]{1,9}\b[.:]?)?/;
const MAX_RUN_IN_TITLE = 30;

/** Cuts the body at its headings. A heading without text of its own joins the next chapter's title. */
export function cutChapters(
  source: Body,
  headings: Heading[],
  wrapping: Wrapping,
): { chapters: Chapter[]; repeats: Omission[] } {
  const body = { ...source, text: [...source.text] };
  const chapters: Chapter[] = [];
  const repeats: Omission[] = [];
  const frontEnd = headings[0]?.from ?? body.to;
  let titles: string[] = [];
  let paragraphs = paragraphsUpTo(body, body.from, headings[0], wrapping);
  let start = paragraphs.length > 0 ? nextText(body, body.from) : undefined;
  const close = (): void => {
    chapters.push({ title: titles.join(" / "), paragraphs, line: (start ?? 0) + 1 });
    [titles, paragraphs, start] = [[], [], undefined];
  };
  if (sizeOf(body, body.from, frontEnd) >= MIN_OPENING_SIZE && paragraphs.length > 0) close();

  for (const [index, heading] of headings.entries()) {
    const next = headings[index + 1];
    const title = takeTitle(body, heading);
    const echo = nextText(body, heading.to, next?.from);
    if (echo < (next?.from ?? body.to) && tidy(body.text[echo]) === title) {
      body.text[echo] = "";
      repeats.push({ from: echo, to: echo + 1, what: "repeated heading" });
    }
    const own = paragraphsUpTo(body, heading.from, next, wrapping);
    start ??= heading.from;
    titles.push(title);
    for (const paragraph of own) paragraphs.push(paragraph);
    if (heading.role !== "division" && own.length > 0) close();
  }

  // Headings at the very end have nothing to head, so they are text.
  const last = chapters.at(-1);
  paragraphs = [...paragraphs, ...titles].filter(Boolean);
  titles = [];
  if (last) last.paragraphs = last.paragraphs.concat(paragraphs);
  else if (paragraphs.length > 0) close();
  return { chapters, repeats };
}

/** Removes a heading's title from the body, leaving any text that shares its line. */
function takeTitle(body: Body, heading: Heading): string {
  const line = body.text[heading.from].slice(heading.mark?.column ?? 0);
  if (heading.mark?.kind === "loose" && line.length > MAX_RUN_IN_TITLE) {
    const label = RUN_IN_LABEL.exec(line)?.[0] ?? "";
    body.text[heading.from] = line.slice(label.length).trim();
    return label;
  }
  body.text[heading.from] = line;
  const title = body.text.slice(heading.from, heading.to).filter(Boolean).map(tidy).join(" ");
  body.text.fill("", heading.from, heading.to);
  return title;
}

function tidy(title: string): string {
  const plain = /^[#*_=-]/.test(title) ? undecorated(title) : title;
  return plain.replace(/[ \t]+/g, " ");
}

function paragraphsUpTo(body: Body, from: number, next: Heading | undefined, wrapping: Wrapping): string[] {
  if (!next?.mark?.column) return readParagraphs(body, { from, to: next?.from ?? body.to }, wrapping);
  const shared = body.text[next.from];
  body.text[next.from] = shared.slice(0, next.mark.column).trim();
  const paragraphs = readParagraphs(body, { from, to: next.from + 1 }, wrapping);
  body.text[next.from] = shared;
  return paragraphs;
}
