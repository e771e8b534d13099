import type { LibraryNovel } from "../../../schemas/novels.ts";
import { levelsOf } from "../../feedback/levels.ts";
import { phrasebookFor } from "../../feedback/phrasebook.ts";
import type { Phrasebook } from "../../feedback/phrases/wording.ts";
import { Channel, Draws, streamOf } from "../../math/draws.ts";
import { total } from "../../math/numbers.ts";

/** What all readers of a novel share. */
export type Edition = {
  /** What the features miss, in deviations. It is drawn from the work's id, and is no judgement of the novel. */
  appeal: number;
  /** By axis: the mean level of its chapters. Readers tire of a run that departs from this, not of the book itself. */
  norm: number[];
  phrasebook: Phrasebook;
  /** How many chapters the story has, and the index of its last. */
  chapters: number;
  lastChapter: number;
};

/** The work id of a text that is in no release. It has no appeal of its own, so that two texts can be compared. */
export const NO_WORK = "";

const editions = new WeakMap<LibraryNovel, Edition>();

export function editionOf(novel: LibraryNovel): Edition {
  let edition = editions.get(novel);
  if (!edition) {
    edition = {
      appeal:
        novel.work_id === NO_WORK ? 0 : new Draws(streamOf(0, novel.work_id), 0).normal(0, Channel.appeal),
      norm: normOf(novel),
      phrasebook: phrasebookFor(novel),
      chapters: novel.chapters.length,
      lastChapter: novel.chapters[novel.chapters.length - 1].index,
    };
    editions.set(novel, edition);
  }
  return edition;
}

function normOf({ chapters }: LibraryNovel): number[] {
  const levels = chapters.map(({ content_features }) => levelsOf(content_features));
  return levels[0].map((_, axis) => total(levels.map((chapter) => chapter[axis])) / levels.length);
}
