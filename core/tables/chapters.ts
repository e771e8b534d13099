import type { NovelRow } from "../../schemas/novels.ts";
import { ChapterRow, chapterId } from "../../schemas/novels.ts";
import { addShingles } from "../text/shingles.ts";
import type { Faults, Ledger } from "./ledger.ts";
import { unequal } from "./ledger.ts";
import { mayShowText } from "./links.ts";
import { BY_WORK } from "./splits.ts";
import type { Table } from "./table.ts";

type Note = { chapter_id: string; novel_id: string; index: number; paragraphs: number; shingles: Int32Array };

export const CHAPTERS: Table<"chapters", ChapterRow, Note> = {
  name: "chapters",
  schema: ChapterRow,
  meaning: "A chapter's features, and its paragraphs where the licence allows",
  id: (row) => row.chapter_id,
  // `trace` knows a chapter's id by its form, and so reads this large table for no other.
  tracedBy: [],
  split: BY_WORK,
  links: (row) => ({ novel: row.novel_id }),
  note({ chapter_id, novel_id, index, paragraphs }) {
    const shingles = new Set<number>();
    addShingles(
      shingles,
      paragraphs.map(({ text }) => text),
    );
    return {
      chapter_id,
      novel_id,
      index,
      paragraphs: paragraphs.length,
      shingles: Int32Array.from(shingles),
    };
  },
  remember({ chapter_id, shingles, ...chapter }, { ledger }) {
    ledger.chapters.set(chapter_id, chapter);
    const [novel, sample] = [ledger.novels.get(chapter.novel_id), ledger.shingles.get(chapter.novel_id)];
    if (!novel || !sample) return;
    novel.chapters++;
    for (const shingle of shingles) sample.add(shingle);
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
