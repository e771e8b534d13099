import type { Candidate } from "../../schemas/agent-protocol.ts";
import type { ChapterFacts } from "../../schemas/novels.ts";
import { AXIS_COUNT, levelsOf } from "../feedback/levels.ts";
import type { Thread } from "../feedback/threads.ts";

/** The chapters that the planner knows of. */
export class Shelf {
  /** By axis: their mean level. */
  readonly norm = new Array<number>(AXIS_COUNT).fill(0);
  readonly #facts = new Map<number, ChapterFacts>();
  readonly #unread = new Set<number>();
  readonly #unreadWith = new Map<string, number>();

  constructor(chapters: readonly ChapterFacts[]) {
    for (const chapter of chapters) this.#add(chapter);
  }

  get unread(): number {
    return this.#unread.size;
  }

  factsOf(candidate: Candidate): ChapterFacts {
    const index = candidate.chapter_index;
    // The formula reads no field that a candidate lacks, except `craft`, which may be left out.
    return this.#facts.get(index) ?? this.#add({ ...candidate, index } as unknown as ChapterFacts);
  }

  take({ chapter_index, names }: Candidate): void {
    if (this.#unread.delete(chapter_index)) this.#count(names, -1);
  }

  /** The share of the unread chapters that would pay a thread. The one that opens it cannot. */
  share({ name, from }: Thread): number {
    const own = Number(this.#unread.has(from));
    const paying = name === "" ? Number(this.#unread.has(from + 1)) : (this.#unreadWith.get(name) ?? 0) - own;
    return Math.max(0, paying) / Math.max(1, this.unread - own);
  }

  #add(chapter: ChapterFacts): ChapterFacts {
    this.#facts.set(chapter.index, chapter);
    this.#unread.add(chapter.index);
    this.#count(chapter.names, 1);
    for (const [axis, level] of levelsOf(chapter.content_features).entries())
      this.norm[axis] += (level - this.norm[axis]) / this.#facts.size;
    return chapter;
  }

  #count(names: string[], change: number): void {
    for (const name of names) this.#unreadWith.set(name, (this.#unreadWith.get(name) ?? 0) + change);
  }
}
