// Every author here is one whom the tables were not made from. bench/craft.ts measures the same on many more novels.
import { mean } from "simple-statistics";
import { describe, expect, it } from "vitest";
import { lossOf, readBook } from "../../bench/craft/losses.ts";
import { spoilers } from "../../bench/craft/nonsense.ts";
import { isHeldOut } from "../../bench/craft/novels.ts";
import { editedParagraphs, modernSerial, storyOf } from "../../bench/craft/texts.ts";
import { readNovel } from "../../bench/features/corpus.ts";
import { seeded } from "../../bench/ingest/inputs.ts";
import { perceive } from "../../core/text/features/perceive.ts";
import { findPrefaces } from "../../core/text/features/prefaces.ts";
import "../support/corpus.ts";

const LEAST_LOSS = {
  "shuffled words": 1,
  "cue words stuffed in, 1 in 5": 1,
  "repeated paragraphs": 1,
  "repeated chapters": 1,
  "shuffled paragraphs": 0.3,
  "shuffled chapters": 0,
};

describe.each([
  ["en", "45.txt"],
  ["zh", "23850.txt"],
])("in %s, on %s, every kind of reader", (language, file) => {
  const book = storyOf(language, file);
  const real = readBook(book, language, 100);

  it("reads an author who is new to the tables", () => {
    expect(isHeldOut(language, file)).toBe(true);
    expect(Object.keys(real.prototypes)).toHaveLength(7);
  });

  it.each(Object.entries(LEAST_LOSS))("takes off for %s more than %d stars", (name, stars) => {
    const loss = lossOf([real], [readBook(spoilers(language, seeded(1))[name](book), language, 100)]);
    expect(loss.least).toBeGreaterThan(stars);
    expect(loss.stars - loss.margin).toBeGreaterThan(stars);
  });
});

it.each([
  ["dialect", () => readBook(storyOf("en", "76.txt"), "en", 1).chapters],
  ["a modern serial", () => readBook(modernSerial(), "en", 1).chapters],
  ["edited paragraphs", () => editedParagraphs().map((text) => perceive(text, [], "en"))],
])("does not take %s for nonsense", (_, texts) => {
  const soundness = texts().map(({ craft }) => craft.fluency * craft.variety * craft.cohesion);
  expect(mean(soundness)).toBeGreaterThan(0.97);
  expect(Math.min(...soundness)).toBeGreaterThan(0.5);
});

it.each([
  ["Jane Eyre's preface and note", "1260.txt", [1, 2]],
  ["an editor's introduction to The Castle of Otranto, and its preface", "696.txt", [1, 2]],
  ["Flatland's closing preface", "97.txt", [23]],
  ["nothing of the foreword that frames A Princess of Mars", "62.txt", []],
  ["nothing of the untitled opening of The Turn of the Screw", "209.txt", []],
])("marks %s", (_, file, indexes) => {
  const marks = findPrefaces(readNovel("en", file).chapters);
  expect(marks.flatMap((marked, at) => (marked ? at + 1 : []))).toEqual(indexes);
});
