// npx tsx bench/judge.ts ENDPOINT|FILE NAME [STORIES]: how well a judge's coherence agrees with HANNA's three raters.
// A request takes up to 2,048 tokens.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { compareText, sha256 } from "../core/digest.ts";
import { coherenceOf } from "../core/loop/writing/judge.ts";
import { average } from "../core/math/numbers.ts";
import { CORPUS } from "./features/corpus.ts";
import { spearman, withModel } from "./model-under-test.ts";

type Story = { story_id: number; prompt: string; story: string; coherence: number[] };

const [place, name, count] = process.argv.slice(2);
const stories = readFileSync(join(CORPUS, "labels/hanna_stories.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line): Story => JSON.parse(line))
  .sort((a, b) => compareText(sha256(String(a.story_id)), sha256(String(b.story_id))))
  .slice(0, count === undefined ? undefined : Number(count));

const chances = await withModel(place, name, (judge) =>
  Promise.all(stories.map(({ prompt, story }) => coherenceOf(judge, { before: prompt, text: story }))),
);
const judged = stories.flatMap(({ coherence }, at) =>
  chances[at] === null ? [] : [{ coherence, chance: chances[at] }],
);

console.log(`${name} said yes or no to ${judged.length} of ${stories.length} stories. Spearman's rho:`);
console.log(
  `  the judge and the raters' mean: ${spearman(judged.map(({ chance, coherence }) => [chance, average(coherence)]))}`,
);
console.log(
  `  one rater and the other two:    ${spearman(judged.map(({ coherence: [one, ...rest] }) => [one, average(rest)]))}`,
);
