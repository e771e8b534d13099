// What a study may show: some novels' chapters that are short enough, and passages from them.
import type { Population } from "../../../schemas/agent-protocol.ts";
import type { Language } from "../../../schemas/common.ts";
import type { ChapterFacts, ChapterRow, LibraryNovel } from "../../../schemas/novels.ts";
import type { Design } from "../../../schemas/pilot.ts";
import { compareText, sha256 } from "../../digest.ts";
import { CONTINUITY, levelsOf } from "../../feedback/levels.ts";
import { CANDIDATES } from "../../loop/choosing.ts";
import type { World } from "../../readers/rules/simulation.ts";
import { describeChapters } from "../../text/features/describe.ts";

const PASSAGES = 400;
/** In characters: about half a minute's reading. */
const PASSAGE_LENGTH: Record<Language, [least: number, most: number]> = { en: [450, 900], zh: [120, 320] };

/** `facts` and `levels` are those of the passage alone, which is all that the reader sees. */
export type Passage = { id: string; paragraphs: string[]; facts: ChapterFacts; levels: number[] };

export type Shelf = {
  design: Design;
  world: World;
  population: Population;
  novels: LibraryNovel[];
  texts: Map<string, ChapterRow["paragraphs"]>;
  passages: Map<string, Passage>;
};

type Limits = Pick<Design, "language" | "max_length" | "agents" | "turns">;

export function chaptersNeeded({ agents, turns }: Limits): number {
  return agents.length * turns + CANDIDATES - 1;
}

/** Each with only the chapters that may be shown. */
export function usableNovels({ novels }: World, limits: Limits): LibraryNovel[] {
  return novels
    .filter(({ has_text, language }) => has_text && language === limits.language)
    .map((novel) => ({
      ...novel,
      chapters: novel.chapters.filter(({ length }) => length <= limits.max_length),
    }))
    .filter(({ chapters }) => chapters.length >= chaptersNeeded(limits));
}

export function passagesOf(
  novels: LibraryNovel[],
  texts: Shelf["texts"],
  language: Language,
): Shelf["passages"] {
  const [least, most] = PASSAGE_LENGTH[language];
  const found: { id: string; hash: string; chapter: ChapterFacts; paragraphs: string[] }[] = [];
  for (const chapter of novels.flatMap(({ chapters }) => chapters)) {
    let run: ChapterRow["paragraphs"] = [];
    for (const paragraph of texts.get(chapter.chapter_id) ?? []) {
      run.push(paragraph);
      const paragraphs = run.map(({ text }) => text);
      const { length } = paragraphs.join("");
      const id = `${chapter.chapter_id}#${run[0].id}`;
      if (length >= least && length <= most) found.push({ id, hash: sha256(id), chapter, paragraphs });
      if (length >= least) run = [];
    }
  }
  const chosen = found.sort((a, b) => compareText(a.hash, b.hash)).slice(0, PASSAGES);
  return new Map(
    chosen.map(({ id, chapter, paragraphs }) => {
      const facts = { ...chapter, ...describeChapters([{ title: "", paragraphs }], language)[0] };
      return [id, { id, paragraphs, facts, levels: levelsOf(facts.content_features).with(CONTINUITY, 0) }];
    }),
  );
}
