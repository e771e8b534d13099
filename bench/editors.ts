// npx tsx bench/editors.ts ENDPOINT|FILE NAME [ROUNDS]: CIPHER on the three writers who edited the LAMP corpus.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { headOf } from "../core/agents/writing/prose.ts";
import { levelsOf } from "../core/feedback/levels.ts";
import { type Round, roundsUnder } from "../core/loop/writing/cipher.ts";
import { estimateOver, meanOver } from "../core/loop/writing/figures.ts";
import { average } from "../core/math/numbers.ts";
import { perceive } from "../core/text/features/perceive.ts";
import { CORPUS } from "./features/corpus.ts";
import { withModel } from "./model-under-test.ts";

type Paragraph = {
  editor: string;
  before: string;
  after: string;
  edits: { originalText: string; editedText: string }[];
};

const WORDS = 60;

/** A paragraph's first sentences, if the editor changed them and no edit reaches beyond them. */
function roundOf({ before, after, edits }: Paragraph): Round[] {
  const passage = headOf(before, WORDS);
  const edited = edits.reduce(
    (text, { originalText, editedText }) => text.replace(originalText.trim(), () => editedText.trim()),
    passage,
  );
  const tidy = (text: string): string => text.replace(/\s+/g, " ").trim();
  if (edited === passage || !tidy(after).startsWith(tidy(edited)) || tidy(edited) === "") return [];
  const context = levelsOf(perceive(before, [], "en").content_features);
  return [{ context, language: "en", passage, standing: true, edit: () => tidy(edited) }];
}

const [place, name, count = 50] = process.argv.slice(2);
const paragraphs = readFileSync(join(CORPUS, "labels/lamp_edits.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line): Paragraph => JSON.parse(line));
const usable = [...new Set(paragraphs.map(({ editor }) => editor))].map((editor) =>
  paragraphs.filter((one) => one.editor === editor).flatMap(roundOf),
);
const length = Math.min(Number(count), ...usable.map((rounds) => rounds.length));
const editors = usable.map((rounds) => rounds.slice(0, length));

const ways = await withModel(place, name, async (model) => {
  const under = (
    method: Parameters<typeof roundsUnder>[2],
    change = (round: Round, _who: number, _at: number): Round => round,
  ) =>
    Promise.all(
      editors.map((rounds, who) =>
        roundsUnder(
          model,
          rounds.map((round, at) => change(round, who, at)),
          method,
        ),
      ),
    );
  const [own, retold] = await Promise.all([
    under("cipher-1"),
    under("no-learning", (round, _, at) => ({ ...round, standing: at === 0 || undefined })),
  ]);
  // The oracle follows the preference that it is given, which here is the next editor's.
  const other = await under("oracle", (round, who, at) => ({
    ...round,
    truth: own[(who + 1) % own.length][at].preference,
  }));
  return {
    "its own preferences": own,
    "another editor's": other,
    "no preference": retold,
    "no retelling": await under("no-learning"),
  };
});

/** Nothing has been learned before the second round. */
const costsOf = (way: { cost: number }[][]): number[] =>
  way.flatMap((rounds) => rounds.slice(1).map(({ cost }) => cost));
const own = costsOf(ways["its own preferences"]);
console.log(`Words and marks edited in a passage, over ${own.length} passages. Intervals resample passages.`);
for (const [label, way] of Object.entries(ways)) {
  const costs = costsOf(way);
  const { value, interval } = estimateOver(own.length, meanOver(costs.map((cost, at) => [cost - own[at]])));
  console.log(
    `  ${label}: ${average(costs).toFixed(1)}; CIPHER saves ${value} (95%: ${interval?.join(" to ")})`,
  );
}
