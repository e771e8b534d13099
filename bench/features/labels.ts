import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { CORPUS } from "./corpus.ts";

/** A text with the value that people gave it. */
export type Passage = { book: string; text: string; label: number };

/** LitBank's samples are cut to the size of the narrated-time passages. */
const PASSAGE_WORDS = 250;

export function readLabels<T>(file: string, schema: z.ZodType<T>): T[] {
  const lines = readFileSync(join(CORPUS, "labels", file), "utf8")
    .trim()
    .split("\n");
  return lines.map((line) => schema.parse(JSON.parse(line)));
}

/** Events a word. The remainder of each sample, under 250 words, is left out. */
export function readEventDensity(): Passage[] {
  const Sentence = z.object({ tokens: z.array(z.string()), events: z.array(z.number()) });
  const books = readLabels(
    "litbank_events.jsonl",
    z.object({ doc: z.string(), sentences: z.array(Sentence) }),
  );
  const passages: Passage[] = [];
  for (const { doc, sentences } of books) {
    let tokens: string[] = [];
    let events = 0;
    for (const sentence of sentences) {
      tokens.push(...sentence.tokens);
      events += sentence.events.length;
      const words = tokens.filter((token) => /^\p{L}/u.test(token)).length;
      if (words < PASSAGE_WORDS) continue;
      passages.push({ book: doc, text: detokenise(tokens), label: events / words });
      tokens = [];
      events = 0;
    }
  }
  return passages;
}

function detokenise(tokens: string[]): string {
  return tokens.join(" ").replace(/ (?=[.,;:!?”]|n['’]t\b|['’](?:s|d|m|ll|re|ve)\b)/g, "");
}

/** The logarithm of one plus the minutes that pass. A second person's rating of a passage is left out. */
export function readNarratedTime(): Passage[] {
  const Row = z.object({
    doc: z.string(),
    text: z.string(),
    narrated_minutes: z.number(),
    second_rating: z.boolean(),
  });
  return readLabels("underwood_narrated_time_pre1923.jsonl", Row)
    .filter((row) => !row.second_rating)
    .map((row) => ({
      book: row.doc,
      text: row.text.replace(/\s+/g, " "),
      label: Math.log1p(row.narrated_minutes),
    }));
}

/** The valence of single sentences, from 1 to 5. */
export function readValence(): Passage[] {
  const Row = z.object({ document: z.string(), text: z.string(), V: z.number() });
  return readLabels("emobank_fiction.jsonl", Row).map((row) => ({
    book: row.document,
    text: row.text,
    label: row.V,
  }));
}
