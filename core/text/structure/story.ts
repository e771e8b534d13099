// Which sections of a book are its story, and which are front or back matter.
import type { ChapterText } from "../../../schemas/novels.ts";
import {
  closesBook,
  headsBiography,
  isApparatus,
  isApparatusOutside,
  isNotice,
  isPreview,
  mayTitleChapter,
  opensBiography,
} from "./apparatus.ts";
import { median } from "./body.ts";
import { sizeOf } from "./located.ts";
import { readName } from "./names.ts";
import { leadingLabel, readLabel } from "./read-label.ts";
import { lettersOf, looksLikeProse, opensSpeech } from "./wording.ts";

/** An unnumbered page above the first numbered chapter needs this many characters to be story. */
export const MIN_OPENING_SIZE = 1000;
/** Front and back matter may quote, but seldom in this many paragraphs and this share of them. */
const DIALOGUE = { count: 3, share: 0.2 };

/** `unsure` sections follow back matter, but are as long as a chapter and have a title that no list knows. */
export function storyOf<T extends ChapterText>(
  all: T[],
  book: { title: string; author: string },
): { story: T[]; unsure: T[] } {
  const isBookTitle = (title: string): boolean => lettersOf(title) === lettersOf(book.title);
  const { sections, numbered, isFull, isMatter, first, last, back, unsure } = survey(
    all,
    (section, numbered) => {
      const { title, paragraphs } = section;
      if (isApparatus(title) || isApparatusOutside(title)) return true;
      if (all.length === 1 || isNumbered(section) || isStoryUnit(section)) return false;
      return (
        (!isBookTitle(title) && headsBiography(title, book.author, numbered)) ||
        paragraphs.slice(0, 2).some((text) => opensBiography(text, book.author))
      );
    },
  );
  const inner = sections.filter((section, index) => {
    const { title } = section;
    if (back.includes(section) || (numbered && !isNumbered(section) && isNotice(title))) return false;
    if (!isMatter(section)) return true;
    // Between chapters, "Cover" or "Acknowledgment" may be a chapter's title.
    if (index < first || index > last) return false;
    const isLikeOthers = !numbered && isFull(section);
    return isApparatus(title) ? isLikeOthers && mayTitleChapter(title) : isLikeOthers || !closesBook(title);
  });
  const start = inner.findIndex((section, index) => {
    const { title, paragraphs } = section;
    if (isNumbered(section) || readName(title) === "anywhere") return true;
    if (isMatter(section) || !paragraphs.some(looksLikeProse)) return false;
    if (readLabel(inner[index + 1]?.title ?? "")?.number === 2 && !isBookTitle(title)) return true;
    const titlePage = title === "" || isBookTitle(title);
    return !(numbered || titlePage) || inner.length === 1 || sizeOf([section]) >= MIN_OPENING_SIZE;
  });
  const end = inner.findLastIndex(({ paragraphs }) => paragraphs.length > 0) + 1;
  return { story: start < 0 ? [] : inner.slice(start, end), unsure };
}

/** For Markdown, which keeps its afterword as plain text does, and where a heading such as "Notes" may be a scene's. */
export function backMatterOf<T extends ChapterText>(all: T[], author: string): T[] {
  const { sections, back, unsure } = survey(
    all,
    ({ title }) => (closesBook(title) && !readName(title)) || headsBiography(title, author, false),
  );
  const matter = [...back.filter((section) => !unsure.includes(section)), ...all.slice(sections.length)];
  return sizeOf(matter) * 2 < sizeOf(all) ? matter : [];
}

/** `first` and `last` are the outermost of `sections` that are surely chapters, and `back` is the matter after them. */
type Survey<T> = {
  sections: T[];
  numbered: boolean;
  isFull(section: T): boolean;
  isMatter(section: T): boolean;
  first: number;
  last: number;
  back: T[];
  unsure: T[];
};

function survey<T extends ChapterText>(
  all: T[],
  seemsMatter: (section: T, numbered: boolean) => boolean,
): Survey<T> {
  const plain = all.filter((section) => section.paragraphs.length > 0 && !seemsMatter(section, false));
  const numbered = sizeOf(plain.filter(isNumbered)) * 2 > sizeOf(plain);
  const usual = numbered ? plain.filter(isNumbered) : plain;
  const typical = median(usual.map((section) => sizeOf([section])));
  const hasDialogue = usual.filter(speaks).length * 2 > usual.length;
  const isFull = (section: T): boolean => sizeOf([section]) * 2 > typical;
  const isScene = (section: T): boolean => isFull(section) && speaks(section);
  const isMatter = (section: T): boolean =>
    seemsMatter(section, numbered) && (numbered || !mayTitleChapter(section.title) || !isScene(section));
  const isChapter = (section: T): boolean =>
    !isMatter(section) && (numbered ? isNumbered(section) : hasDialogue ? isScene(section) : isFull(section));

  // A sample of another book ends this one, and may have a prologue and first chapters of its own.
  const preview = all.findLastIndex(({ title }) => isPreview(title));
  const goesOn = (section: T): boolean =>
    readName(section.title) === "later" ||
    (isChapter(section) && !readName(section.title) && (readLabel(section.title)?.number ?? 3) > 2);
  const isSample =
    sizeOf(all.slice(0, preview + 1)) * 2 > sizeOf(all) && !all.slice(preview + 1).some(goesOn);
  const sections = isSample ? all.slice(0, preview) : all;

  // Once back matter has begun, what follows is more of it unless it shows that it is story.
  const last = sections.findLastIndex(isChapter);
  const end = sections.findIndex(
    (section, index) => index > last && isMatter(section) && !isNotice(section.title),
  );
  const after = end < 0 || last < 0 ? [] : sections.slice(end).filter((section) => !isStoryUnit(section));
  const unsure = after.filter((section) => !isMatter(section) && isFull(section));
  const back = after.filter((section) => isMatter(section) || !isScene(section));
  return { sections, numbered, isFull, isMatter, first: sections.findIndex(isChapter), last, back, unsure };
}

function isNumbered({ title }: ChapterText): boolean {
  return leadingLabel(title) !== undefined;
}

/** Such as a prologue, an epilogue or a side story. */
function isStoryUnit({ title }: ChapterText): boolean {
  return /anywhere|later/.test(readName(title) ?? "");
}

function speaks({ paragraphs }: ChapterText): boolean {
  return (
    paragraphs.filter(opensSpeech).length >= Math.max(DIALOGUE.count, paragraphs.length * DIALOGUE.share)
  );
}
