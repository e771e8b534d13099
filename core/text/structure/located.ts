// A novel's chapters with their places, whatever form it came in, and what can be doubted from those alone.
import type { Language } from "../../../schemas/common.ts";
import type { ChapterText } from "../../../schemas/novels.ts";
import { weightOf } from "./body.ts";
import { asDoubt, giants, listing, numberingBreaks } from "./notes.ts";
import { leadingLabel, readLabel } from "./read-label.ts";
import { MAX_TITLE_LENGTH } from "./wording.ts";

/** A locator is released even where the text is withheld, so it holds no heading. */
export type LocatedChapter = ChapterText & { locator: string };

export type LocatedNovel = {
  title: string;
  author: string;
  language: Language | undefined;
  locator: string;
  chapters: LocatedChapter[];
  notes: string[];
};

/** For chapters that were not cut at their headings, but by a book's contents or as files. */
export function doubtsOfLocated(chapters: LocatedChapter[], language: Language | undefined): string[] {
  const numbers = chapters.map(({ title }) => chapterNumber(title.split(" / ").at(-1) ?? ""));
  const labels = chapters.map(({ title }) => leadingLabel(title.split(" / ").at(-1) ?? ""));
  // A count such as `Section 4` numbers the chapters only if most of them are worded so.
  const counts = labels.filter((label) => label?.kind === "counter").length * 2 > chapters.length;
  const numbered = chapters.flatMap(({ locator }, i) => {
    const number = counts && labels[i]?.kind === "counter" ? labels[i].number : numbers[i];
    // The text under a part's title may be its first chapter, so any number can follow.
    return number === undefined && !(counts && labels[i]?.kind === "division")
      ? []
      : [{ number, place: locator }];
  });
  const hiding = chapters.filter(({ paragraphs }, i) =>
    paragraphs.slice(1, -1).some((text) => (chapterNumber(text) ?? numbers[i]) !== numbers[i]),
  );
  const sizes = chapters.map((chapter) => weightOf(language) * sizeOf([chapter]));
  return [
    listing("the numbering breaks", numberingBreaks(numbered)),
    listing(
      "chapters hold the headings of others",
      hiding.map(({ locator }) => locator),
    ),
    giants(
      sizes,
      chapters.map(({ locator }) => locator),
    ),
  ].flatMap(asDoubt);
}

export function sizeOf(chapters: ChapterText[]): number {
  return chapters.flatMap(({ paragraphs }) => paragraphs).reduce((sum, { length }) => sum + length, 0);
}

export function chapterNumber(text: string): number | undefined {
  const label = text.length <= MAX_TITLE_LENGTH && /ch|第/i.test(text) ? readLabel(text) : undefined;
  return label?.kind === "chapter" ? label.number : undefined;
}

/** The doubt about chapters whose text an earlier one has too. */
export function doubtsOfCopies(chapters: LocatedChapter[]): string[] {
  const alike = new Map<string, LocatedChapter>();
  const copies = chapters.flatMap((chapter) => {
    const { paragraphs, locator } = chapter;
    const key = `${paragraphs.length} ${paragraphs[0].slice(0, 50)} ${sizeOf([chapter])}`;
    const first = alike.get(key) ?? chapter;
    alike.set(key, first);
    const same = first !== chapter && paragraphs.every((text, i) => text === first.paragraphs[i]);
    return same ? [`${locator} (as ${first.locator})`] : [];
  });
  return asDoubt(listing("chapters have the same text as an earlier one", copies));
}
