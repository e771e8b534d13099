// Continuity risk is the one feature that depends on what was read before. It is public, so agents see it too.
import type { Candidate } from "../../schemas/agent-protocol.ts";
import type { ChapterFacts, ContentFeatures, LibraryNovel } from "../../schemas/novels.ts";
import { continuityRisk } from "../text/features/continuity.ts";

export class History {
  readonly #names: string[][];
  #inBookOrder = true;

  /** While `novel` is read in order, its chapters' own features hold and nothing is computed. */
  constructor(
    earlier: { names: string[] }[],
    readonly novel?: LibraryNovel,
  ) {
    this.#names = earlier.map(({ names }) => names);
  }

  add(chapter: ChapterFacts): void {
    this.#inBookOrder = this.#isNext(chapter);
    this.#names.push(chapter.names);
  }

  /** A chapter's features if it were read next. */
  featuresOf(chapter: ChapterFacts): ContentFeatures {
    if (this.#isNext(chapter)) return chapter.content_features;
    return { ...chapter.content_features, continuity_risk: continuityRisk(chapter.names, this.#names) };
  }

  candidateOf(chapter: ChapterFacts): Candidate {
    const { chapter_id, index, length, scene_class, hook, names } = chapter;
    const content_features = this.featuresOf(chapter);
    return { chapter_id, chapter_index: index, length, scene_class, content_features, hook, names };
  }

  #isNext(chapter: ChapterFacts): boolean {
    return this.#inBookOrder && chapter === this.novel?.chapters[this.#names.length];
  }
}
