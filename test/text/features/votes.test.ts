import fc from "fast-check";
import { expect, it } from "vitest";
import { codeUnits } from "../../../core/text/code-units.ts";
import { countVotes } from "../../../core/text/features/chinese/votes.ts";

it("counts as a Map of strings does", () => {
  const word = fc.string({ unit: fc.constantFrom(..."甲乙丙"), minLength: 2, maxLength: 4 });
  const property = fc.property(fc.array(word, { size: "medium" }), (words) => {
    const text = words.join("");
    const stretches = [];
    const counts = new Map();
    let at = 0;
    for (const each of words) {
      stretches.push(4 * at + each.length - 2);
      at += each.length;
      counts.set(each, (counts.get(each) ?? 0) + 1);
    }
    const elected = countVotes(codeUnits(text), Int32Array.from(stretches), 2);
    const found = elected.map(({ start, end, count }) => [text.slice(start, end), count]);
    expect(found).toEqual([...counts].filter(([, count]) => count >= 2));
  });
  fc.assert(property, { seed: 1 });
});
