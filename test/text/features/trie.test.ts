import fc from "fast-check";
import { expect, it } from "vitest";
import { Trie } from "../../../core/text/features/chinese/trie.ts";

it("finds the longest word at every position, as a plain search does, whatever it held before", () => {
  const trie = new Trie(undefined);
  const text = (minLength, maxLength) =>
    fc.string({ unit: fc.constantFrom(..."甲乙丙丁，"), minLength, maxLength });
  const property = fc.property(fc.array(text(1, 4)), text(0, 80), (words, haystack) => {
    trie.load(new Map(words.map((word) => [word, word])));
    const { starts, rows } = trie.find(haystack);
    const found = [...starts].map((at, index) => [at, trie.values[rows[index]]]);
    const longestFirst = words.toSorted((a, b) => b.length - a.length);
    const expected = [...haystack].map((_, at) => [
      at,
      longestFirst.find((word) => haystack.startsWith(word, at)),
    ]);
    expect(found.filter(([, word]) => word)).toEqual(expected.filter(([, word]) => word));
  });
  fc.assert(property, { seed: 1 });
});
