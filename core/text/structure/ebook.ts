// The chapters of a book that comes with its own contents, as an EPUB does.
import type { Language } from "../../../schemas/common.ts";
import { detectLanguage } from "../language.ts";
import { isApparatus, isApparatusOutside } from "./apparatus.ts";
import { findBook } from "./gutenberg.ts";
import { doubtsOfLocated, type LocatedChapter, type LocatedNovel } from "./located.ts";
import { readName } from "./names.ts";
import { asDoubt, listing } from "./notes.ts";
import { sampleOf, splitNovel } from "./novel.ts";
import { readLabel } from "./read-label.ts";
import { type Ebook, type Section, sectionsOf } from "./sections.ts";
import { lettersOf, looksLikeProse } from "./wording.ts";

/** An unnumbered page above the first numbered chapter needs this many characters to be story. */
const MIN_OPENING_SIZE = 1000;
/** If the titles leave out more than this share of a book, they may have misled. */
const MAX_OMITTED_SHARE = 0.2;

export function splitEbook(book: Ebook, stated?: Language): LocatedNovel {
  const texts = book.pages.flatMap(({ blocks }) => blocks.map(({ text }) => text));
  const span = findBook(texts);
  const language = stated ?? detectLanguage(sampleOf(texts, span));
  const sections = sectionsOf(book, span);
  const story = storyOf(sections, book.title);
  const kept = new Set(story);
  const left = sections.filter((section) => !kept.has(section) && sizeOf([section]) > 0);
  const listed = joinEmpty(story);
  const { chapters, notes } =
    listed.length === 1
      ? splitByText(listed[0], language)
      : { chapters: listed, notes: doubtsOfLocated(listed, language) };
  const declared = book.language.toLowerCase().slice(0, 2);
  return {
    title: book.title,
    author: book.author,
    language,
    locator: "whole book",
    chapters,
    notes: [
      ...notes,
      ...asDoubt(
        sizeOf(left) > sizeOf(sections) * MAX_OMITTED_SHARE && sizeOf(left) > MIN_OPENING_SIZE
          ? "much of the text was taken for front matter or notes"
          : "",
      ),
      ...(left.length > 0
        ? [
            `${listing("Left out as front or back matter", [...new Set(left.map(({ locator }) => locator))], 40, ": ")}.`,
          ]
        : []),
      ...(book.omitted > 0
        ? [`Characters left out that the EPUB marks as front matter, back matter or notes: ${book.omitted}.`]
        : []),
      ...(!stated && language && declared && declared !== language
        ? [
            `The EPUB states another language, but its text was read as ${language} (\`language\` overrides that).`,
          ]
        : []),
    ],
  };
}

function storyOf(sections: Section[], bookTitle: string): Section[] {
  const inner = sections.filter(({ title }) => !isApparatus(title));
  const isNumbered = ({ title }: Section): boolean => readLabel(title) !== undefined;
  const numbered = inner.filter(isNumbered).length * 2 > inner.length;
  const opens = (section: Section): boolean => {
    const { title, paragraphs } = section;
    if (isNumbered(section) || readName(title) === "anywhere") return true;
    if (isApparatusOutside(title) || !paragraphs.some(looksLikeProse)) return false;
    const titlePage = title === "" || lettersOf(title) === lettersOf(bookTitle);
    return !(numbered || titlePage) || inner.length === 1 || sizeOf([section]) >= MIN_OPENING_SIZE;
  };
  const first = inner.findIndex(opens);
  return first < 0
    ? []
    : inner.slice(first, inner.findLastIndex(({ title }) => !isApparatusOutside(title)) + 1);
}

/** A part's heading joins the next chapter's title, and its epigraph opens that chapter. */
function joinEmpty(sections: Section[]): LocatedChapter[] {
  const chapters: LocatedChapter[] = [];
  let above: Section[] = [];
  for (const [index, section] of sections.entries()) {
    above.push(section);
    const heads = readLabel(section.title)?.kind === "division" && sizeOf([section]) < MIN_OPENING_SIZE;
    const goesOn =
      index < sections.length - 1 && heads && readLabel(sections[index + 1].title)?.kind !== "division";
    if (section.paragraphs.length === 0 || goesOn) continue;
    const title = above
      .map((part) => part.title)
      .filter(Boolean)
      .join(" / ");
    chapters.push({
      title,
      paragraphs: above.flatMap(({ paragraphs }) => paragraphs),
      locator: section.locator,
    });
    above = [];
  }
  return chapters;
}

/** For a book whose contents and headings leave it in one piece. */
function splitByText(
  { title, paragraphs, locator }: LocatedChapter,
  language?: Language,
): Pick<LocatedNovel, "chapters" | "notes"> {
  const texts = [title, ...paragraphs].filter(Boolean);
  const lines = texts.flatMap((text) => [text, ""]);
  const { chapters, notes } = splitNovel(
    lines,
    language,
    lines.map((_, index) => (index >> 1) + 1),
  );
  return {
    chapters: chapters.map(({ line, ...text }) => ({ ...text, locator: `${locator}, line ${line}` })),
    notes: [
      ...notes,
      "The EPUB's contents give no chapters, so it was split as plain text with a paragraph a line.",
    ],
  };
}

function sizeOf(sections: Section[]): number {
  return sections.flatMap(({ paragraphs }) => paragraphs).reduce((sum, { length }) => sum + length, 0);
}
