// Prefaces, editors' notes and appendices that were cut as chapters. The lists are model-written.
import type { ChapterText } from "../../../schemas/novels.ts";

const WRITERS = "author|editor|translator|publisher|transcriber";
/** Headings that no part of a story has. */
const ABOUT_THE_BOOK = new RegExp(
  `^(?:(?:the|an?) )?(?:(?:(?:${WRITERS})['’]?s?['’]? |original )?(?:preface|afterword)|` +
    `(?:${WRITERS})['’]?s?['’]? (?:notes?|introduction|foreword)|(?:introductory|prefatory|biographical) (?:note|notice)|` +
    `notes? (?:to|on) the (?:\\w+ )*(?:edition|text)|advertisement|explanatory|appendix|glossary|dedication|acknowledge?ments?)` +
    `(?:\\s*$|\\s*[^\\w\\s]| (?:to|by|of|for|[a-z]|[ivx\\d]+)\\b)|` +
    `^(?:[自原代译譯]?序[言文一二三]?|[译譯作编編]者(?:序|的[话話]|按)|前言|凡例|跋|[后後][记記]|附[录錄]|出版[说說]明|(?:上架|完本)感言)(?:$|[\\s：:])`,
  "i",
);
/** These may open a frame story, as may text with no heading. Such a one is told by how little it talks of books. */
const PERHAPS = /^(?:(?:the|an?) )?(?:introduction|foreword|to the reader)\b|^$/i;
const BOOK_TALK =
  /\b(?:authors?|editions?|editors?|publish\w+|publication|print(?:ed|ing)|copyright|novels?|books?|readers?|writers?|literary|literature|stories|tales?|pages|chapters?|volumes?)\b/gi;
/** Such words a thousand characters. Set on the classics. */
const LEAST_BOOK_TALK = 1.5;

/** For each chapter, whether it stands before or after the story. A novel is never all such. */
export function findPrefaces(chapters: ChapterText[]): boolean[] {
  const first = chapters.findIndex(
    (chapter, at) => !isOutside(chapter, at === 0 && chapters[1]?.title !== ""),
  );
  const last = chapters.findLastIndex((chapter) => !isOutside(chapter, false));
  return chapters.map((_, at) => first >= 0 && first <= last && (at < first || at > last));
}

function isOutside({ title, paragraphs }: ChapterText, mayBeUntitled: boolean): boolean {
  // A heading with no text of its own is joined to the next, which then says what the text is.
  const heading = title.split(" / ").at(-1)?.trim() ?? "";
  if (ABOUT_THE_BOOK.test(heading)) return true;
  if (!PERHAPS.test(heading) || (heading === "" && !mayBeUntitled)) return false;
  const text = paragraphs.join(" ");
  return 1000 * (text.match(BOOK_TALK)?.length ?? 0) >= LEAST_BOOK_TALK * text.length;
}
