// A novel that comes as one file a chapter.
import type { Language } from "../../../schemas/common.ts";
import { detectLanguage } from "../language.ts";
import { plainLines } from "../markup.ts";
import { type Body, nextText, readBody, type Span } from "./body.ts";
import { numbersIn, placeOf, stemOf } from "./file-order.ts";
import { findBook } from "./gutenberg.ts";
import { chapterNumber, doubtsOfLocated, type LocatedNovel } from "./located.ts";
import { markdownStyle, readFrontMatter } from "./markdown.ts";
import { readName } from "./names.ts";
import { asDoubt, DOUBT, listing, numberingBreaks } from "./notes.ts";
import { sampleOf, splitNovel } from "./novel.ts";
import { measureWrapping, readParagraphs } from "./paragraphs.ts";
import { readLabel } from "./read-label.ts";
import { markupNotes, readSaved, unmarked } from "./saved-text.ts";
import { lettersOf, looksLikeTitle, MAX_TITLE_LENGTH, undecorated } from "./wording.ts";

export type ChapterFile = { name: string; text: string };

/** Whether a text is `one` chapter by its heading, a `novel` of several, or does not say. */
export function extentOf(text: string): "one" | "novel" | "unknown" {
  const { lines } = plainLines(text);
  const numbers = new Set(lines.flatMap((line) => chapterNumber(line.trim()) ?? []));
  if (findBook(lines).from > 0) return "novel";
  if (numbers.size === 1) return "one";
  const { chapters, notes } = splitNovel(lines);
  // A second number may be a link to the next chapter, or the author's own under the site's.
  if (numbers.size > 1) return chapters.length > 1 ? "novel" : "one";
  return chapters.length > 1 && !notes.some((note) => note.startsWith(DOUBT)) ? "novel" : "unknown";
}

/** `files` are in the order of reading. Their names may be headings, so they are located by their number in it. */
export function joinChapterFiles(files: ChapterFile[], stated?: Language): LocatedNovel {
  const saved = files.map(({ name, text }) => readSaved(name, text));
  const own = saved.map(({ lines }) => lines);
  const fields = own.map(readFrontMatter);
  let end = 0;
  const spans = own.map(({ length }, i): Span => {
    const from = end + (fields[i].omitted[0]?.to ?? 0);
    end += length + 1;
    return { from, to: end };
  });
  const lines = own.flatMap((part, i) => [...part.fill("", 0, fields[i].omitted[0]?.to ?? 0), ""]);
  const whole = { from: 0, to: lines.length };
  const language = stated ?? detectLanguage(sampleOf(lines, whole));
  const body = readBody(lines, whole, [], language);
  const wrapping = measureWrapping(body);
  const tops = spans.map(({ from, to }) => nextText(body, from, to));
  const habit = tops.filter((line) => looksLikeTitle(body.text[line] ?? "")).length * 2 > tops.length;
  const all = files.map(({ name }, i) => {
    const [top, { to }] = [tops[i], spans[i]];
    const headed = top < to && nextText(body, top + 1, to) < to && isTitle(body, top, habit);
    const title = headed ? undecorated(body.text[top]) : (fields[i].title ?? stemOf(baseOf(name)));
    const paragraphs = unmarked(
      readParagraphs(body, { from: headed ? top + 1 : top, to }, wrapping),
      saved[i],
    );
    const doubled = paragraphs.length > 1 && lettersOf(paragraphs[0]) === lettersOf(title);
    return { title, paragraphs: paragraphs.slice(Number(doubled)), locator: `file ${i + 1}` };
  });
  const chapters = all.filter(({ paragraphs }) => paragraphs.length > 0);
  const empty = all.filter(({ paragraphs }) => paragraphs.length === 0).map(({ locator }) => locator);
  return {
    title: "",
    author: fields.find(({ author }) => author)?.author ?? "",
    language,
    locator: `files 1-${files.length}`,
    chapters,
    notes: [
      ...[...doubtsOfNames(files), listing("files have no text", empty)].flatMap(asDoubt),
      ...doubtsOfLocated(chapters, language),
      ...markupNotes(saved),
    ],
  };
}

function isTitle(body: Body, line: number, habit: boolean): boolean {
  const text = body.text[line];
  if (text.length > MAX_TITLE_LENGTH) return false;
  const labelled = (readLabel(text)?.kind ?? "loose") !== "loose";
  return labelled || Boolean(readName(text) ?? markdownStyle(body, line)) || (habit && looksLikeTitle(text));
}

function doubtsOfNames(files: ChapterFile[]): string[] {
  const named = files
    .map(({ name }, i) => ({ name: baseOf(name), place: `file ${i + 1}` }))
    .filter(({ name }) => placeOf(name) === undefined)
    .map(({ name, place }) => ({ numbers: numbersIn(name), place }));
  const numbered = named.filter(({ numbers }) => numbers.length > 0);
  // A name may have several numbers, such as a volume's. The chapter's is the one that breaks least.
  const [breaks] = [0, 1, -1]
    .map((at) =>
      numberingBreaks(
        numbered.map(({ numbers, place }) => ({ number: numbers.at(at) ?? numbers[0], place })),
      ),
    )
    .sort((a, b) => a.length - b.length);
  const unnumbered = named.filter(({ numbers }) => numbers.length === 0).map(({ place }) => place);
  return [
    listing("the numbers in the files' names break", breaks),
    listing("no number in a file's name gives its place", unnumbered),
  ];
}

function baseOf(name: string): string {
  return name.slice(name.lastIndexOf("/") + 1);
}
