// A text file as it was saved: plain, Markdown, or with the HTML of a web page left in.
import type { Language } from "../../../schemas/common.ts";
import { LINE_END, type PlainText, plainLines } from "../markup.ts";
import type { LocatedNovel } from "./located.ts";
import { isMarkdown, readMarkdown, withoutTitleMarks } from "./markdown-text.ts";
import { counted } from "./notes.ts";
import { splitNovel } from "./novel.ts";

/** `markdown` counts the lines that it changed, and the characters of the notes left out. */
export type SavedText = PlainText & { markdown?: { changed: number; notes: number } };

export function readSaved(name: string, text: string): SavedText {
  if (!isMarkdown(name, text)) return plainLines(text);
  const written = text.split(LINE_END);
  const { lines, notes } = readMarkdown(written);
  const changed = lines.filter((line, index) => line.trim() !== written[index].trim()).length;
  return { ...plainLines(lines.join("\n")), markdown: { changed, notes } };
}

/** Paragraphs of `saved` without the marks of headings that started no chapter. */
export function unmarked(paragraphs: string[], saved: SavedText): string[] {
  return saved.markdown || saved.changed > 0 ? paragraphs.map(withoutTitleMarks) : paragraphs;
}

export function markupNotes(files: SavedText[]): string[] {
  const sum = (count: (file: SavedText) => number | undefined): number =>
    files.reduce((total, file) => total + (count(file) ?? 0), 0);
  return [
    ...counted(
      "Lines whose HTML tags or entities were read as markup",
      sum(({ changed }) => changed),
    ),
    ...counted(
      "Lines whose pictures, links or other Markdown were read as markup",
      sum(({ markdown }) => markdown?.changed),
    ),
    ...counted(
      "Characters left out as footnotes, comments, an author's notes or back matter",
      sum(({ markdown }) => markdown?.notes),
    ),
  ];
}

/** A whole novel in one file. */
export function splitSaved(name: string, text: string, language?: Language): LocatedNovel {
  const saved = readSaved(name, text);
  const { firstLine, lastLine, chapters, notes, ...about } = splitNovel(saved.lines, language, saved.numbers);
  return {
    ...about,
    locator: `lines ${firstLine}-${lastLine}`,
    chapters: chapters.map(({ line, title, paragraphs }) => ({
      title,
      paragraphs: unmarked(paragraphs, saved),
      locator: `line ${line}`,
    })),
    notes: [...notes, ...markupNotes([saved])],
  };
}
