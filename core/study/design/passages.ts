// Passages that can be read with nothing before them: a novel's opening, or the start of one of its earlier chapters.
import type { Language } from "../../../schemas/common.ts";
import type { ChapterFacts, ChapterRow, LibraryNovel } from "../../../schemas/novels.ts";
import { CONTINUITY, levelsOf } from "../../feedback/levels.ts";
import { describeChapters } from "../../text/features/describe.ts";
import { findPrefaces } from "../../text/features/prefaces.ts";
import { isClean } from "./cautions.ts";
import { lengthOf, sentencesIn } from "./prose.ts";

/** Nothing is taken from later in a novel, so that no ending is shown. */
const EARLY_SHARE = 2 / 3;
/** A passage has at least half of `max_length`, or else this much. */
const LONG_ENOUGH: Record<Language, number> = { en: 100, zh: 150 };
/** A chapter's prose begins within this many paragraphs, or the chapter is passed over. */
const LEADING_PARAGRAPHS = 12;
/** In characters. Before the story has begun, a shorter paragraph is a signature, a date or a verse. */
const SHORTEST_START: Record<Language, number> = { en: 60, zh: 40 };

/** A build keeps these where they may be a frame story. To a reader they look like a preface. */
const FRAME = /^(?:the )?(?:foreword|introduct|preface|prelude)|to the reader/i;
const APPARATUS = /^[[(*_|]|^To (?:my|the|[A-Z])|\bdedicat|\b(?:e-?text|edition|illustration)|作者|此回/;
/** A verse whose lines were joined has capitals in mid-sentence, and a chapter's summary a dash after each item. */
const VERSE_OR_SUMMARY =
  /[a-z][,;] (?:Again|And|But|If|Or|That|The|To|With) |(?:\.(?:—|--)[A-Z].*){2}|etc\._?$/;
const ATTRIBUTED = /(?:--|—) ?_?[A-Z][^,]{2,40}$|\b[A-Z]{4,}\.?$/;
const ENDED = /[.!?:;—…。！？．：-]["'”’」』)_ ]*$/;
const SPEECH = /["“‘'「]/;
/** A start that leans on the chapter before. */
const LEANING =
  /^(?:["“‘'「]|(?:he|she|they|his|her|their|but|and|so|then|thus|this|that|these|those|such|meanwhile|next|the next)\b|(?:when|as|after|while) (?:he|she|they|this|that)\b)/i;

/** `facts` and `levels` are those of the passage alone. `opens` says that it is from the novel's first chapter. */
export type Passage = {
  id: string;
  novel: LibraryNovel;
  opens: boolean;
  paragraphs: string[];
  facts: ChapterFacts;
  levels: number[];
  /** The paragraphs that follow it, short of the novel's last third. */
  rest(): string[];
};

export function novelIdOf(passageId: string): string {
  return passageId.replace(/_ch\d+(#.*)?$/, "");
}

/** In the novel's order, at most one from a chapter. None has a listed slur or a damaged character. */
export function* passagesIn(novel: LibraryNovel, rows: ChapterRow[], most: number): Generator<Passage> {
  const { language } = novel;
  const textsOf = ({ paragraphs }: ChapterRow): string[] => paragraphs.map(({ text }) => text);
  // Found again, since an earlier simulator's release does not mark them.
  const isOutside = findPrefaces(rows.map((row) => ({ title: row.title, paragraphs: textsOf(row) })));
  const isFrame = ({ title }: ChapterRow): boolean =>
    FRAME.test(title) || (title === "" && rows[1]?.title > "");
  const story = rows.filter((row, at) => !isOutside[at] && !isFrame(row));
  const early = story.slice(0, Math.max(1, EARLY_SHARE * story.length));
  for (const [at, row] of early.entries()) {
    const texts = textsOf(row);
    const start = startOf(texts, language);
    if (start === undefined || (at > 0 && LEANING.test(texts[start]))) continue;
    const paragraphs = headOf(texts.slice(start), most, language);
    const length = lengthOf(paragraphs.join(" "), language);
    const isEnding = story.length === 1 && length > EARLY_SHARE * row.length;
    if (length < Math.min(most / 2, LONG_ENOUGH[language]) || isEnding || !isClean(paragraphs.join(" ")))
      continue;
    const id = `${row.chapter_id}#${row.paragraphs[start].id}`;
    const [traits] = describeChapters([{ title: "", paragraphs }], language);
    const facts = { chapter_id: id, novel_id: novel.novel_id, index: row.index, ...traits };
    const levels = levelsOf(facts.content_features).with(CONTINUITY, 0);
    const last = start + paragraphs.length - 1;
    const rest = (): string[] =>
      [
        texts[last].slice(paragraphs[paragraphs.length - 1].length).trim(),
        ...texts.slice(last + 1),
        ...early.slice(at + 1).flatMap(textsOf),
      ].filter(Boolean);
    yield { id, novel, opens: at === 0, paragraphs, facts, levels, rest };
  }
}

/** The first paragraph of prose, past any dedication or motto and the name that signs it. */
function startOf(texts: string[], language: Language): number | undefined {
  const isShort = (text: string): boolean => text.length < SHORTEST_START[language] && !SPEECH.test(text);
  const isApparatus = (text: string): boolean =>
    [APPARATUS, VERSE_OR_SUMMARY, ATTRIBUTED].some((pattern) => pattern.test(text)) || !ENDED.test(text);
  const isSignature = (text = ""): boolean =>
    isShort(text) && (isApparatus(text) || !/\p{Ll}|\p{Lo}/u.test(text));
  const start = texts
    .slice(0, LEADING_PARAGRAPHS)
    .findIndex(
      (text, at) => !isShort(text) && !isApparatus(text) && !texts.slice(at + 1, at + 3).some(isSignature),
    );
  return start < 0 ? undefined : start;
}

/** As many whole sentences as fit. It does not end in the middle of a speech, or on a colon that leads up to one. */
function headOf(texts: string[], most: number, language: Language): string[] {
  const paragraphs: string[] = [];
  let room = most;
  for (const text of texts) {
    let kept = "";
    for (const sentence of sentencesIn(text)) {
      room -= lengthOf(sentence, language);
      if (room >= 0) kept += sentence;
    }
    if (kept) paragraphs.push(kept.trim());
    if (room <= 0) break;
  }
  while (isUnfinished(paragraphs.at(-1) ?? "")) {
    const rest = sentencesIn(paragraphs.pop() ?? "").slice(0, -1);
    if (rest.length > 0) paragraphs.push(rest.join("").trim());
  }
  return paragraphs;
}

function isUnfinished(paragraph: string): boolean {
  const count = (marks: RegExp): number => paragraph.match(marks)?.length ?? 0;
  const isOpen = count(/[“「]|(?<!\S)["‘']/g) > count(/[”」]|(?<=[^\s\p{L}])["’']|(?<=\p{L})"/gu);
  return isOpen || /[:,：—-]$/.test(paragraph);
}
