import type { Seed } from "../../agents/writing/manuscript.ts";
import { novelOf } from "./flow.ts";
import type { Passage } from "./passages.ts";
import type { Shelf } from "./shelf.ts";

/** The passage that each of a reader's written stories goes on from. */
export function openingFor(shelf: Shelf, seat: number): Passage {
  const novel = novelOf(shelf, seat);
  const opening = [...shelf.passages.values()].find((passage) => passage.novel === novel);
  if (!opening) throw new Error(`${novel.novel_id} has no passage`);
  return opening;
}

export function seedFor(shelf: Shelf, seat: number): Seed {
  const { id, novel, paragraphs, facts } = openingFor(shelf, seat);
  return {
    story_id: id,
    novel: { ...novel, chapters: [facts] },
    first: { title: "", paragraphs },
    opening: paragraphs.join("\n"),
  };
}
