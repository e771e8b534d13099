import { type Seed, seedOf } from "../../agents/writing/manuscript.ts";
import { contextWords } from "../../agents/writing/sizes.ts";
import { novelOf } from "./flow.ts";
import type { Shelf } from "./shelf.ts";

/** The opening that a model continues, in each of a reader's readings. */
export function seedFor(shelf: Shelf, seat: number, chapterTokens: number): Seed {
  const novel = novelOf(shelf, seat);
  const paragraphs = shelf.texts.get(novel.chapters[0].chapter_id) ?? [];
  return seedOf(
    novel,
    paragraphs.map(({ text }) => text),
    contextWords(chapterTokens),
  );
}
