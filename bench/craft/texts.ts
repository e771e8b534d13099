// Real texts that the tables were not made from, and that must not be taken for nonsense.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { chapterOf } from "../../core/text/features/perceive.ts";
import { findPrefaces } from "../../core/text/features/prefaces.ts";
import type { Language } from "../../schemas/common.ts";
import { CORPUS, readNovel } from "../features/corpus.ts";
import { readLabels } from "../features/labels.ts";
import type { Book } from "./nonsense.ts";

export function storyOf(language: Language, file: string): Book {
  const { chapters } = readNovel(language, file);
  const isOutside = findPrefaces(chapters);
  return chapters.filter((_, at) => !isOutside[at]).map(({ paragraphs }) => paragraphs);
}

export function modernSerial(): Book {
  const folder = join(CORPUS, "serials/necromancers-apprentice");
  const files = readdirSync(folder).filter((file) => /^\d/.test(file));
  return files.sort().map((file) => chapterOf(readFileSync(join(folder, file), "utf8")).paragraphs);
}

export function editedParagraphs(): string[] {
  return readLabels("lamp_edits.jsonl", z.object({ after: z.string() })).map(({ after }) => after);
}

export function hannaStories(): { writer: string; story: string; coherence: number[] }[] {
  const Story = z.object({ writer: z.string(), story: z.string(), coherence: z.array(z.number()) });
  return readLabels("hanna_stories.jsonl", Story);
}
