import type { NovelRow } from "../../schemas/novels.ts";
import { ChapterRow, chapterId } from "../../schemas/novels.ts";
import { addShingles } from "../text/shingles.ts";
import type { Faults, Ledger } from "./ledger.ts";
import { unequal } from "./ledger.ts";
import { mayShowText } from "./links.ts";
import { BY_WORK } from "./splits.ts";
import type { Table } from "./table.ts";
export const CHAPTERS: Table<"chapters", ChapterRow> = {
  name: "chapters",
  schema: ChapterRow,
  meaning: "A chapter's features, and its paragraphs where the licence allows",
  id: (row) => row.chapter_id,
  // `trace` knows a chapter's id by its form, and so reads this large table for no other.
  tracedBy: [],
  split: BY_WORK,
  links: (row) => ({ novel: row.novel_id }),
  remember({ chapter_id, novel_id, index, paragraphs }, { ledger }) {
    ledger.chapters.set(chapter_id, { novel_id, index, paragraphs: paragraphs.length });
    const novel = ledger.novels.get(novel_id);
    if (!novel) return;
    novel.chapters++;
    addShingles(
      novel.shingles,
      paragraphs.map(({ text }) => text),
    );
  },
  counts: (row) => unequal("paragraph_count", row.paragraph_count, row.paragraphs.length),
  *references({ chapter_id, novel_id, index }) {
    if (chapter_id !== chapterId(novel_id, index))
      yield `${chapter_id} is not chapter ${index} of ${novel_id}`;
  },
  licences(row, { ledger }) {
    const novel = ledger.novels.get(row.novel_id);
    return novel ? textPastTheGate(row, novel.row, ledger) : [];
  },
};

export function* textPastTheGate(chapter: ChapterRow, { source_ref }: NovelRow, ledger: Ledger): Faults {
  if (mayShowText(source_ref.source_id, ledger)) return;
  if (chapter.title !== "" || chapter.paragraphs.some(({ text }) => text !== "")) {
    yield `${chapter.chapter_id} holds text, which ${source_ref.source_id} may not publish`;
  }
}
