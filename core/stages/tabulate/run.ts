// Turns what the gate admitted into the novels and chapters tables.

import type { Split } from "../../../schemas/common.ts";
import type { Admitted, TabulateInput } from "../../../schemas/gate.ts";
import type { ChapterText } from "../../../schemas/novels.ts";
import { type ChapterFacts, type ChapterRow, type NovelRow, paragraphId } from "../../../schemas/novels.ts";
import { assertIntact } from "../../io/store/objects.ts";
import type { Store } from "../../io/store/store.ts";
import { chapterFacts, type Passed } from "../../licensing/gate.ts";
import { splitOf, splitsByWork } from "../../model/simulation/splits.ts";
import { readChapterTexts, readParsedNovels } from "../../sources/novel-parts.ts";

/** About 15 MB of rows for one task, and for one file of the chapters table. */
const TASK_WORDS = 2_500_000;
/** A paragraph without its text still has an id, which takes the room of a few words. */
const WORDS_A_WITHHELD_PARAGRAPH = 5;
const TASK_PARTS = 500;

/** The boundaries depend on the novels alone, because they become the boundaries of released files. */
export function tabulateTasks({ library, admitted }: Passed): TabulateInput[] {
  const words = new Map<string | undefined, number>();
  for (const { novel_id, has_text, chapters } of library) {
    const sizes = chapters.map((c) => (has_text ? c.length : c.paragraph_count * WORDS_A_WITHHELD_PARAGRAPH));
    words.set(
      novel_id,
      sizes.reduce((a, b) => a + b),
    );
  }
  const tasks: TabulateInput[] = [];
  let size = Number.POSITIVE_INFINITY;
  for (const part of admitted) {
    if (size >= TASK_WORDS || tasks.at(-1)?.admitted.length === TASK_PARTS) {
      tasks.push({ split_by_work: splitsByWork(library.length), admitted: [] });
      size = 0;
    }
    tasks.at(-1)?.admitted.push(part);
    for (const row of part.rows) size += words.get(row?.novel_id) ?? 0;
  }
  return tasks;
}

export type Tabulated = { split: Split } & (
  | { table: "novels"; row: NovelRow }
  | { table: "chapters"; row: ChapterRow }
);

type Paragraphs = ChapterRow["paragraphs"];

export async function* tabulate(store: Store, input: TabulateInput): AsyncGenerator<Tabulated> {
  for (const part of input.admitted) yield* rowsOfPart(store, part, input.split_by_work);
}

async function* rowsOfPart(store: Store, part: Admitted, byWork: boolean): AsyncGenerator<Tabulated> {
  if (part.text) await assertIntact(store, part.text);
  const texts = part.text && readChapterTexts(store, part.text);
  const withheld: Paragraphs[] = [];
  try {
    let position = 0;
    for await (const novel of readParsedNovels(store, part.facts)) {
      const row = part.rows[position++];
      const split = row && byWork ? splitOf(row.work_id) : "train";
      if (row) yield { table: "novels", split, row };
      for (const [i, facts] of chapterFacts(row?.novel_id ?? "", novel).entries()) {
        // An excluded novel's text is read too, to keep in step.
        const text = (await texts?.next())?.value;
        if (!row) continue;
        const paragraphs = text ? publishedParagraphs(facts, text) : withheldParagraphs(facts, withheld);
        const { locator } = novel.chapters[i];
        yield { table: "chapters", split, row: chapterRow(facts, text?.title ?? "", locator, paragraphs) };
      }
    }
  } finally {
    await texts?.return(undefined);
  }
}

function publishedParagraphs({ index }: ChapterFacts, { paragraphs }: ChapterText): Paragraphs {
  return paragraphs.map((text, i) => ({ id: paragraphId(index, i + 1), text }));
}

/** They are the same in every novel, so `made` keeps them by the chapter's index. */
function withheldParagraphs({ index, paragraph_count }: ChapterFacts, made: Paragraphs[]): Paragraphs {
  made[index] ??= [];
  const paragraphs = made[index];
  while (paragraphs.length < paragraph_count) {
    paragraphs.push({ id: paragraphId(index, paragraphs.length + 1), text: "" });
  }
  return paragraphs.slice(0, paragraph_count);
}

function chapterRow(facts: ChapterFacts, title: string, locator: string, paragraphs: Paragraphs): ChapterRow {
  const { chapter_id, novel_id, index, ...traits } = facts;
  return { chapter_id, novel_id, index, title, ...traits, locator, paragraphs };
}
