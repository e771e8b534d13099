// The chapters of a book that comes with its own contents, as an EPUB does.
import type { Language } from "../../../schemas/common.ts";
import { detectLanguage } from "../language.ts";
import { findBook } from "./gutenberg.ts";
import { doubtsOfLocated, type LocatedChapter, type LocatedNovel, sizeOf } from "./located.ts";
import { readName } from "./names.ts";
import { asDoubt, counted, listing } from "./notes.ts";
import { sampleOf, splitNovel } from "./novel.ts";
import { leadingLabel, readLabel } from "./read-label.ts";
import { cutsOf, type Ebook, type Section, sectionOf } from "./sections.ts";
import { MIN_OPENING_SIZE, storyOf } from "./story.ts";
import { withUnlisted } from "./unlisted.ts";

/** If the titles leave out more than this share of a book, they may have misled. */
const MAX_OMITTED_SHARE = 0.2;

export function splitEbook(book: Ebook, stated?: Language): LocatedNovel {
  const texts = book.pages.flatMap(({ blocks }) => blocks.map(({ text }) => text));
  const span = findBook(texts);
  const language = stated ?? detectLanguage(sampleOf(texts, span));
  const cuts = withUnlisted(cutsOf(book, span), language);
  const sections = cuts.map(sectionOf);
  const { story, unsure } = storyOf(sections, book);
  const asides = story.reduce((sum, section) => sum + section.asides, 0);
  const kept = new Set(story);
  const left = sections.filter((section) => !kept.has(section) && sizeOf([section]) > 0);
  const unlisted = cuts.filter((cut, index) => cut.unlisted && kept.has(sections[index]));
  const guessed = unlisted.filter(
    ({ label, blocks }) => !(blocks[0].heading || leadingLabel(label) || readName(label)),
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
      ...asDoubt(
        listing(
          "back matter is followed by what may be a chapter",
          unsure.map(({ locator }) => locator),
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
