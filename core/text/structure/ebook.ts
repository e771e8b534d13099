// The chapters of a book that comes with its own contents, as an EPUB does.
import type { Language } from "../../../schemas/common.ts";
import { detectLanguage } from "../language.ts";
import {
  followsStory,
  headsBiography,
  isApparatus,
  isApparatusOutside,
  isNotice,
  isPreview,
  opensBiography,
} from "./apparatus.ts";
import { findBook } from "./gutenberg.ts";
import { doubtsOfLocated, type LocatedChapter, type LocatedNovel } from "./located.ts";
import { readName } from "./names.ts";
import { asDoubt, counted, listing } from "./notes.ts";
import { sampleOf, splitNovel } from "./novel.ts";
import { readLabel } from "./read-label.ts";
import { cutsOf, type Ebook, type Section, sectionOf } from "./sections.ts";
import { withUnlisted } from "./unlisted.ts";
import { lettersOf, looksLikeProse } from "./wording.ts";

/** An unnumbered page above the first numbered chapter needs this many characters to be story. */
const MIN_OPENING_SIZE = 1000;
/** If the titles leave out more than this share of a book, they may have misled. */
const MAX_OMITTED_SHARE = 0.2;

export function splitEbook(book: Ebook, stated?: Language): LocatedNovel {
  const texts = book.pages.flatMap(({ blocks }) => blocks.map(({ text }) => text));
  const span = findBook(texts);
  const language = stated ?? detectLanguage(sampleOf(texts, span));
  const cuts = withUnlisted(cutsOf(book, span), language);
  const sections = cuts.map(sectionOf);
  const story = storyOf(sections, book);
  const asides = story.reduce((sum, section) => sum + section.asides, 0);
  const kept = new Set(story);
  const left = sections.filter((section) => !kept.has(section) && sizeOf([section]) > 0);
  const unlisted = cuts.filter((cut, index) => cut.unlisted && kept.has(sections[index]));
  const guessed = unlisted.filter(
    ({ label, blocks }) => !(blocks[0].heading || readLabel(label) || readName(label)),
  );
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
        listing(
          "chapters that the contents miss start without a number or a heading",
          guessed.map(({ page }) => `spine item ${page}`),
        ),
      ),
      ...counted(
        "Chapters that the EPUB's contents miss, and the rules for plain text found",
        unlisted.length,
      ),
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
      ...counted(
        "Characters left out that the EPUB marks as front matter, back matter or notes",
        book.omitted.apparatus,
      ),
      ...counted("Characters left out that the EPUB hides from the reader", book.omitted.hidden),
      ...counted("Characters left out that are worded as an author's notes or footnotes", asides),
      ...(book.missing.length > 0
        ? [
            `${listing(
              "The EPUB lacks a cover or another page outside the story",
              book.missing.map((number) => `spine item ${number}`),
            )}.`,
          ]
        : []),
      ...(!stated && language && declared && declared !== language
        ? [
            `The EPUB states another language, but its text was read as ${language} (\`language\` overrides that).`,
          ]
        : []),
    ],
  };
}

function storyOf(sections: Section[], { title: bookTitle, author }: Ebook): Section[] {
  const isNumbered = ({ title }: Section): boolean => readLabel(title) !== undefined;
  const rest = withoutPreview(sections).filter(({ title }) => !isApparatus(title));
  const numbered = rest.filter(isNumbered).length * 2 > rest.length;
  // Short pages after the last chapter and the author's thanks or life are advertisements, whatever their titles.
  const last = sections.findLastIndex(isNumbered);
  const thanks = sections.findIndex(({ title }, index) => index > last && followsStory(title));
  const adverts = sections
    .slice(thanks < 0 ? sections.length : thanks)
    .filter((section) => !readName(section.title) && sizeOf([section]) < MIN_OPENING_SIZE);
  const inner = rest.filter(
    (section) => !numbered || isNumbered(section) || !(isNotice(section.title) || adverts.includes(section)),
  );
  const isOutside = (section: Section): boolean => {
    const { title, paragraphs } = section;
    if (isApparatusOutside(title)) return true;
    if (inner.length === 1 || isNumbered(section) || /anywhere|later/.test(readName(title) ?? ""))
      return false;
    return (
      (lettersOf(title) !== lettersOf(bookTitle) && headsBiography(title, author, numbered)) ||
      paragraphs.slice(0, 2).some((text) => opensBiography(text, author))
    );
  };
  const opens = (section: Section, index: number): boolean => {
    const { title, paragraphs } = section;
    if (isNumbered(section) || readName(title) === "anywhere") return true;
    if (isOutside(section) || !paragraphs.some(looksLikeProse)) return false;
    if (readLabel(inner[index + 1]?.title ?? "")?.number === 2 && lettersOf(title) !== lettersOf(bookTitle))
      return true;
    const titlePage = title === "" || lettersOf(title) === lettersOf(bookTitle);
    return !(numbered || titlePage) || inner.length === 1 || sizeOf([section]) >= MIN_OPENING_SIZE;
  };
  const first = inner.findIndex(opens);
  return first < 0
    ? []
    : inner.slice(
        first,
        inner.findLastIndex((section) => !isOutside(section) && section.paragraphs.length > 0) + 1,
      );
}

/** A sample of another book ends this one, and may have a first chapter of its own. */
function withoutPreview(sections: Section[]): Section[] {
  const start = sections.findLastIndex(({ title }) => isPreview(title));
  if (start < sections.length / 2) return sections;
  const isOwn = ({ title }: Section): boolean =>
    (readLabel(title)?.number ?? 0) > 2 ||
    !(readLabel(title) || readName(title) === "anywhere" || isApparatus(title) || isApparatusOutside(title));
  return sections.slice(start + 1).some(isOwn) ? sections : sections.slice(0, start);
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

function sizeOf(sections: LocatedChapter[]): number {
  return sections.flatMap(({ paragraphs }) => paragraphs).reduce((sum, { length }) => sum + length, 0);
}
