import type { ChapterText } from "../../../schemas/novels.ts";
import { type ChapterFacts, type ChapterRow, paragraphId } from "../../../schemas/novels.ts";
import type { Store } from "../../io/store/store.ts";
import { TableWriter } from "../../io/table-writer.ts";
import type { TableRow } from "../../sources/kind.ts";
import { readChapterTexts, readParsedNovels } from "../../sources/novel-parts.ts";
import { type Share, TabulateInput } from "../calibrate/shares.ts";
import { chapterFacts, readTraits } from "../describe/traits-file.ts";
import { taskOf } from "../task.ts";

export const task = taskOf(TabulateInput, async ({ admitted }, { store, workspace }) => {
  const tables = new TableWriter(workspace);
  for (const part of admitted) {
    for await (const { table, split, row } of rowsOfPart(store, part)) await tables.add(table, split, row);
  }
  return { parts: await tables.close() };
});

type Paragraphs = ChapterRow["paragraphs"];

async function* rowsOfPart(store: Store, part: Share): AsyncGenerator<TableRow> {
  const texts = part.text && readChapterTexts(store, part.text);
  const traits = readTraits(store, part.traits);
  const withheld: Paragraphs[] = [];
  try {
    let position = 0;
    for await (const novel of readParsedNovels(store, part.facts)) {
      const [row, split] = [part.rows[position], part.splits[position++]];
      if (row) yield { table: "novels", split, row };
      for (const [i, facts] of chapterFacts(row?.novel_id ?? "", (await traits.next()).value).entries()) {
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
    await traits.return(undefined);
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
