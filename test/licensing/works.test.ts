import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { workIds } from "../../core/licensing/works.ts";
import { novelSplits } from "../../core/readers/splits.ts";
import { authorKeys } from "../../core/text/authors.ts";
import { fingerprintOf } from "../../core/text/shingles.ts";

const moby = readFileSync("manifests/sample/moby-dick.txt", "utf8");
const [first, second] = [moby.slice(0, 200_000), moby.slice(200_000, 400_000)];
const chinese = readFileSync("manifests/sample/lantern-zh.txt", "utf8");

function worksOf(...texts) {
  const rows = texts.map((_, n) => ({ work_id: `w${n}`, source_ref: { sha256: `${n}`, locator: "" } }));
  return workIds(
    rows,
    texts.map((text) => fingerprintOf([{ paragraphs: text.split("\n") }])),
  );
}

it.each([
  ["a copy with a newline added", `${first}\n`],
  ["another typesetting", first.toUpperCase().replace(/\s+/g, " ").replace(/[“”"]/g, "'")],
  ["an edition with other spellings", first.replaceAll("whale", "whail").replaceAll("ed ", "'d ")],
  ["an excerpt", first.slice(90_000, 95_000)],
])("joins %s to its novel, and not to another by the same hand", (_, text) => {
  const [novel, other, copy] = worksOf(first, second, text);
  expect([copy === novel, other === novel]).toEqual([true, false]);
});

it("joins Chinese copies, and keeps the longest text's id", () => {
  expect(worksOf(chinese.slice(chinese.length >> 1), `${chinese}\n`, first)).toEqual(["w1", "w1", "w2"]);
});

it("does not join novels over a quotation", () => {
  expect(worksOf(first, second + first.slice(0, 3000))).toEqual(["w0", "w1"]);
});

it.each([
  ["Jane Austen", "Austen, Jane"],
  ["H. G. Wells", "Herbert George Wells"],
  ["Sir Arthur Conan Doyle", "Conan Doyle, Arthur"],
  ["Mark Twain (Samuel Clemens)", "Samuel L. Clemens"],
  ["Mark Twain and Charles Dudley Warner", "Mark Twain"],
  ["Charlotte Brontë", "CHARLOTTE BRONTE"],
  ["[清] 曹雪芹 著", "曹雪芹"],
])("takes %s and %s for one author", (one, other) => {
  expect(authorKeys(one).filter((key) => authorKeys(other).includes(key))).not.toEqual([]);
});

it("keeps an author in one split, and takes anonymous novels one by one", () => {
  const splitsOf = (author, by) => {
    const novels = [...Array(40).keys()].map((n) => ({ novel_id: `n${n}`, work_id: `w${n}`, author }));
    return new Set(novelSplits(novels, by).values()).size;
  };
  expect([
    splitsOf("Jane Austen", "author"),
    splitsOf("Jane Austen", "work"),
    splitsOf("Anonymous", "author"),
  ]).toEqual([1, 3, 3]);
});
