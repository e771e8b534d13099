// The writing task: an agent continues a novel after its first chapter, in its own words.
import type { Passage } from "../agents/agent.ts";
import { Manuscript, type Seed } from "../agents/writing/manuscript.ts";
import type { Perceiver } from "../perceiver/perceiver.ts";
import { History } from "../readers/history.ts";
import type { Task } from "./episode.ts";

export function continuing(seed: Seed, turns: number, perceiver?: Perceiver): Task<Passage> {
  const [manuscript, history] = [new Manuscript(seed, 0), new History([seed.novel.chapters[0]])];
  return {
    turns,
    candidates: () => [],
    take({ text }, turn) {
      const described = manuscript.describe(text);
      const chapter = perceiver?.seen(described, text) ?? described;
      const candidate = history.candidateOf(chapter);
      manuscript.add(text, chapter);
      history.add(chapter);
      return { turn, chapter, candidate, text };
    },
  };
}
