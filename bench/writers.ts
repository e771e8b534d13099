// npx tsx bench/writers.ts RELEASE [READERS]: prints the table of docs/your-writer.md.
import { openWritingArena, rowsOfWriters } from "../api/arena.ts";
import { WRITING_SCORES } from "../core/loop/continuing/scores.ts";
import { withInterval } from "../core/report/numbers.ts";
import { Language } from "../schemas/common.ts";
import { picker, tailoredGibberish, writingsOf } from "./writers/scripted.ts";

const [release, count = "400"] = process.argv.slice(2);
for (const language of Language.options) {
  const contest = await openWritingArena(release, { split: "all", language, readers: Number(count) });
  const { arena, readers } = contest;
  const rows = await rowsOfWriters(contest, [
    ["A picker", writingsOf(arena, readers, picker)],
    ["Tailored gibberish", writingsOf(arena, readers, tailoredGibberish)],
  ]);
  for (const row of rows) {
    const cells = WRITING_SCORES.map((name) =>
      withInterval({ value: row[name], interval: row[`${name}_interval`] }, 2),
    );
    console.log(`| ${language} | ${row.name} | ${cells.join(" | ")} |`);
  }
}
