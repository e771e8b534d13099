import { describe, expect, it } from "vitest";
import { interpret, interpretAnySplit } from "../../core/feedback/interpret.ts";
import { levelsOf, perAxis } from "../../core/feedback/levels.ts";
import { phrasebookFor } from "../../core/feedback/phrasebook.ts";
import { CHINESE } from "../../core/feedback/phrases/chinese.ts";
import { ENGLISH } from "../../core/feedback/phrases/english.ts";
import { TRADITIONAL_CHINESE } from "../../core/feedback/phrases/traditional.ts";
import { chapterWith, novelWith } from "../simulation/library.ts";

const meaningOf = (phrase, read = interpretAnySplit) => {
  const { stance, remark, soundsSarcastic } = read({ tags: [], comment: phrase.replace("{}", "Ada") });
  return [stance?.tag, remark, soundsSarcastic && "sarcasm"].filter(Boolean);
};

const MERRY =
  /pleasure|delight|smil|grin\b|cheered|great fun|hooray|treat\b|delicious|beaming|witty|banter|:\)|～|开心|開心|过瘾|過癮|真爽|[欢歡]喜$|就[乐樂]|上[扬揚]/i;
const OWN_DAY =
  /\b(night shift|at work|lunch|coffee|tea|phone|battery|train|bus|queue|kids|cat|neighbours|weekend|my (sister|uncle))\b|打卡|上班|夜班|咖啡|手[机機]|地[铁鐵]|吃[饭飯]|外[卖賣]/i;

const BOOKS = Object.entries({ English: ENGLISH, simplified: CHINESE, traditional: TRADITIONAL_CHINESE });

it.each(BOOKS)("gives each split %s sentences of its own", (_, book) => {
  const sentences = Object.values(book).flatMap(({ stances, remarks, verdicts, sarcasm, chatter }) => [
    ...new Set([Object.values(stances), Object.values(remarks), verdicts, sarcasm, chatter].flat(2)),
  ]);
  expect(sentences.filter((one, at) => sentences.indexOf(one) < at)).toEqual([]);
});

describe.each(
  BOOKS.flatMap(([name, book]) => Object.entries(book).map(([split, wording]) => [name, split, wording])),
)("the %s phrases of %s", (_, split, wording) => {
  const meaningful = { ...wording.stances, ...wording.remarks, sarcasm: wording.sarcasm };
  const { verdicts, fulfilled, unfulfilled, chatter, firstChapter, lastChapter } = wording;
  const idle = [...verdicts, fulfilled, unfulfilled, chatter, firstChapter, lastChapter];

  it("are each read as what they were written to say", () => {
    for (const [meaning, phrases] of Object.entries(meaningful)) {
      for (const phrase of phrases) expect(meaningOf(phrase), phrase).toEqual([meaning]);
    }
    for (const phrase of idle.flat()) expect(meaningOf(phrase), phrase).toEqual([]);
  });

  it(split === "train" ? "are known to agents" : "are unknown to agents", () => {
    for (const [meaning, phrases] of Object.entries(meaningful)) {
      for (const phrase of phrases)
        expect(meaningOf(phrase, interpret), phrase).toEqual(split === "train" ? [meaning] : []);
    }
  });

  it("are neither merry nor about the reader's own day, since any may meet a grave chapter", () => {
    const { sarcasm: _, ...sincere } = meaningful;
    const phrases = [...Object.values(sincere), ...idle, ...Object.values(wording.endings)].flat();
    expect(phrases.filter((phrase) => MERRY.test(phrase) || OWN_DAY.test(phrase))).toEqual([]);
  });

  it("can say everything without a name", () => {
    for (const phrases of [...Object.values(meaningful), ...idle]) {
      expect(phrases.filter((phrase) => !phrase.includes("{}")).length).toBeGreaterThan(1);
    }
  });
});

it.each([
  [["寶玉", "賈母"], TRADITIONAL_CHINESE],
  [["宝玉", "贾母"], CHINESE],
  [[], CHINESE],
])("writes in the script of the names %j", (names, wording) => {
  expect(phrasebookFor(novelWith([chapterWith(1, { names })], "zh"))).toBe(wording);
});

it("lists levels in the order of the axes", () => {
  const levels = levelsOf(perAxis((axis) => 0.3 + axis / 20));
  expect(levels).toEqual([...new Set(levels)].sort((a, b) => a - b));
});
