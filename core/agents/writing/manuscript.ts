// A story so far, with the retriever that finds its earlier facts and the critic that checks a draft against it.
import type { Language } from "../../../schemas/common.ts";
import type { ChapterFacts, ChapterText, LibraryNovel } from "../../../schemas/novels.ts";
import type { Fault } from "../../../schemas/written-rows.ts";
import { sha256 } from "../../digest.ts";
import { describeChapters } from "../../text/features/describe.ts";
import { headOf, sentencesOf, tailOf, wordsOf } from "./prose.ts";

/** `first` is the novel's first chapter, of which a model is shown only the `opening`. */
export type Seed<Novel = LibraryNovel> = {
  story_id: string;
  novel: Novel;
  first: ChapterText;
  opening: string;
};

/** All that a writer needs of the novel. */
export type BareSeed = Seed<
  Pick<LibraryNovel, "novel_id" | "language"> & { chapters: { names: string[] }[] }
>;

/** A draft repeats if this share of its runs of three words has come before. */
const REPEATED_SHARE = 0.5;
const PROPER_NOUN = /(?<=\p{Ll},? )\p{Lu}\p{Ll}+/gu;

export function seedOf(novel: LibraryNovel, paragraphs: string[], words: number): Seed {
  // A preface or a motto may come first.
  const start = paragraphs.findIndex((text) => novel.chapters[0].names.some((name) => text.includes(name)));
  const opening = headOf(paragraphs.slice(Math.max(0, start)).join(" "), words);
  const story_id = `s_${sha256(`${novel.novel_id}:${opening}`).slice(0, 16)}`;
  return { story_id, novel, first: { title: "", paragraphs }, opening };
}

export class Manuscript {
  readonly #passages: string[];
  readonly #cast: Set<string>;

  constructor(
    readonly seed: BareSeed,
    readonly words: number,
  ) {
    this.#passages = [seed.opening];
    this.#cast = new Set(seed.novel.chapters[0].names);
  }

  get language(): Language {
    return this.seed.novel.language;
  }

  get leads(): string[] {
    return this.seed.novel.chapters[0].names.slice(0, 3);
  }

  get lately(): string {
    return tailOf(this.#passages.at(-1) ?? "", this.words);
  }

  add(text: string, { names }: Pick<ChapterFacts, "names">): void {
    this.#passages.push(text);
    for (const name of names) this.#cast.add(name);
  }

  /** What the latest sentences before `lately` say of those whom `subject` names. */
  factsOn(subject: string): string {
    const names = [...this.#cast].filter((name) => subject.includes(name));
    const facts = this.#passages
      .flatMap(sentencesOf)
      .filter((sentence) => !this.lately.includes(sentence) && names.some((name) => sentence.includes(name)));
    return headOf(facts.reverse().join(" "), Math.round(this.words / 2));
  }

  /** The draft as the next chapter, measured as a novel's are. */
  describe(draft: string): ChapterFacts {
    const written = [...this.#passages.slice(1), draft];
    const texts = written.map((text) => ({ title: "", paragraphs: text.split(/\s*\n\s*/) }));
    const { story_id, novel, first } = this.seed;
    const [traits] = describeChapters([first, ...texts], novel.language).slice(-1);
    const index = written.length + 1;
    return { chapter_id: `${story_id}_${index}`, novel_id: novel.novel_id, index, ...traits };
  }

  faultOf(draft: string): Fault {
    const [seen, own] = [new Set(this.#passages.flatMap(runsOf)), runsOf(draft)];
    const fresh = new Set(own.filter((run) => !seen.has(run)));
    if (fresh.size <= (1 - REPEATED_SHARE) * own.length) return "repeats";
    if (this.#cast.size === 0 || [...this.#cast].some((name) => draft.includes(name))) return "none";
    // A short draft names a newcomer too seldom for `describe` to notice.
    const known = new Set(wordsOf([...this.seed.first.paragraphs, ...this.#passages].join(" ")));
    return draft.match(PROPER_NOUN)?.some((name) => !known.has(name.toLowerCase())) ? "strangers" : "none";
  }
}

function runsOf(text: string): string[] {
  const words = wordsOf(text);
  return words.slice(2).map((word, at) => `${words[at]} ${words[at + 1]} ${word}`);
}
