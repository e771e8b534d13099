// Chapters' bodies that differ from one another, and hold the short lines of web novels.
import { novelsWithText } from "../../core/sources/ingest/in-process.ts";
import { inspect, rawFile, readerOf } from "./support.ts";

const THINGS = "ferry mill gate orchard bridge tower market harbour chapel forge well barn".split(" ");
const PLACES = [..."河山城桥村林湖塔庙街田谷"];

export const english = (n) => [
  `She came to the ${THINGS[n]} at dusk, and found that nobody there had heard of her brother or of his debt.`,
  "Mara POV",
  `The keeper of the ${THINGS[n]} looked at the letter for a long time before he gave it back to her.`,
  "“Who?”",
  `Strength: ${12 + n}`,
  "Three days later",
  `It rained on the ${THINGS[n]} all that night, and in the morning the road to the north was under water.`,
];

export const chinese = (n) => [
  `天色渐渐暗了下来，他沿着${PLACES[n]}边走了很久，才看见对岸的灯火，心里想着家里的人。`,
  "没有人回答",
  `${PLACES[n]}里的老人把那封信看了又看，终于还给了他，一句话也没有说。`,
  "【获得物品：旧钥匙】",
  "砰！",
  `那一夜${PLACES[n]}上下了大雨，到了早晨，往北去的路已经全被水淹没了，他只好再等一天。`,
];

export const book = (headings, body = english, joint = "\n\n") =>
  headings.flatMap((heading, n) => [heading, ...body(n)]).join(joint);

/** The one novel of a file: its facts, its chapters' text, and the notes. */
export async function novelOf(content, settings = {}) {
  const about = { settings, name: "11.txt" };
  const { notes } = await inspect("novel_text", content, about);
  const all = [];
  for await (const found of novelsWithText(rawFile("novel_text", content, about), readerOf(content)))
    all.push(found);
  const [{ novel, texts }] = all;
  const doubts = notes.filter((note) => note.startsWith("Doubtful"));
  return { ...novel, count: all.length, texts, titles: texts.map(({ title }) => title), notes, doubts };
}
