import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { describeNovel } from "../../core/text/features/describe.ts";
import { lettersOf } from "../../core/text/structure/wording.ts";
import { novelOf } from "../sources/prose.ts";
import { CORPUS } from "../support/corpus.ts";

const fromCorpus = (file) => novelOf(readFileSync(join(CORPUS, file)));

it("finds the same twelve chapters in Alice as an EPUB and as text", async () => {
  const [epub, text] = [await fromCorpus("epub/alice.epub"), await fromCorpus("novels/en/11.txt")];
  expect(epub).toMatchObject({
    title: "Alice's Adventures in Wonderland",
    author: "Lewis Carroll",
    doubts: [],
  });
  expect(epub.titles).toHaveLength(12);
  expect(epub.titles.map(lettersOf)).toEqual(text.titles.map(lettersOf));
  // They are two editions, which differ by a few words.
  const [ours, theirs] = [epub, text].map((novel) => describeNovel(novel, novel.texts));
  for (const [i, { length }] of ours.entries())
    expect(Math.abs(length / theirs[i].length - 1)).toBeLessThan(0.01);
});

it.each([
  ["the-time-machine", "H. G. Wells", 13, "I", "Epilogue"],
  [
    "jekyll-and-hyde",
    "Robert Louis Stevenson",
    10,
    "Story of the Door",
    "Henry Jekyll’s Full Statement of the Case",
  ],
])("reads %s without its imprint or notes", async (name, author, count, first, last) => {
  const novel = await fromCorpus(`epub/${name}.epub`);
  expect([novel.author, novel.titles.length, novel.titles[0], novel.titles.at(-1), novel.doubts]).toEqual([
    author,
    count,
    first,
    last,
    [],
  ]);
  expect(JSON.stringify(novel.texts)).not.toMatch(/Standard Ebooks|the floor did not slope|\u2060/);
});
