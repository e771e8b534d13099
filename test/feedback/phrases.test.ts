import { describe, expect, it } from "vitest";
import { interpret } from "../../core/feedback/interpret.ts";
import { levelsOf, perAxis } from "../../core/feedback/levels.ts";
import { phrasebookFor } from "../../core/feedback/phrasebook.ts";
import { CHINESE } from "../../core/feedback/phrases/chinese.ts";
import { ENGLISH } from "../../core/feedback/phrases/english.ts";
import { TRADITIONAL_CHINESE } from "../../core/feedback/phrases/traditional.ts";
import { chapterWith, novelWith } from "../simulation/library.ts";

const meaningOf = (phrase) => {
  const { stance, remark, soundsSarcastic } = interpret({ tags: [], comment: phrase.replace("{}", "Ada") });
  return [stance?.tag, remark, soundsSarcastic && "sarcasm"].filter(Boolean);
};

const BOOKS = Object.entries({ English: ENGLISH, simplified: CHINESE, traditional: TRADITIONAL_CHINESE });

it.each(BOOKS)("gives each split %s sentences of its own", (_, book) => {
  const sentences = Object.values(book).flatMap(({ stances, remarks, verdicts, sarcasm, chatter }) => [
    ...new Set([Object.values(stances), Object.values(remarks), verdicts, sarcasm, chatter].flat(2)),
  ]);
  expect(sentences.filter((one, at) => sentences.indexOf(one) < at)).toEqual([]);
});

describe.each(
  BOOKS.flatMap(([name, book]) => Object.entries(book).map(([split, wording]) => [name, split, wording])),
)("the %s phrases of %s", (_, __, wording) => {
  const meaningful = { ...wording.stances, ...wording.remarks, sarcasm: wording.sarcasm };
  const { verdicts, fulfilled, unfulfilled, chatter, firstChapter, lastChapter } = wording;
  const idle = [...verdicts, fulfilled, unfulfilled, chatter, firstChapter, lastChapter];

  it("are each read as what they were written to say", () => {
    for (const [meaning, phrases] of Object.entries(meaningful)) {
      for (const phrase of phrases) expect(meaningOf(phrase), phrase).toEqual([meaning]);
    }
    for (const phrase of idle.flat()) expect(meaningOf(phrase), phrase).toEqual([]);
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
