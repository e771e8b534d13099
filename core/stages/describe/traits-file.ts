// What the describe stage writes: a line for each novel of a parsed part, with the traits of its chapters.
import type { Output } from "../../../schemas/common.ts";
import { type ChapterFacts, type ChapterTraits, chapterId } from "../../../schemas/novels.ts";
import { valuesOf } from "../../io/store/objects.ts";
import type { Store } from "../../io/store/store.ts";

export function readTraits(store: Store, traits: Output): AsyncGenerator<ChapterTraits[]> {
  return valuesOf<ChapterTraits[]>(store.read(traits.key));
}

export function chapterFacts(novel_id: string, chapters: ChapterTraits[]): ChapterFacts[] {
  return chapters.map((traits, i) => ({
    chapter_id: chapterId(novel_id, i + 1),
    novel_id,
    index: i + 1,
    ...traits,
  }));
}
