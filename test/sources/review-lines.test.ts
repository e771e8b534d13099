import fc from "fast-check";
import { expect, test } from "vitest";
import { reviewLines } from "../../core/sources/goodreads/review-lines.ts";
import { Tally } from "../../core/sources/goodreads/tally.ts";
import { inspect } from "./support.ts";

const lineOf = ({ user = '"a1"', rating = "4", text = "it was so slow", other = "0", end = "}" }) =>
  `{"user_id": ${user}, "book_id": "7", "rating": ${rating}, "review_text": "${text}", "n_votes": ${other}${end}\n`;

const usually = (usual, ...odd) =>
  fc.oneof({ weight: 12, arbitrary: usual }, { weight: 1, arbitrary: fc.constantFrom(...odd) });

const WORDS = ["slow", "Lore", "ushed", "plot", "hole", "none", "é", " ", " ", " it was "];
const ESCAPES = String.raw`\n \r \\ \" \u2019 \u0020 \u0073 \u00a0 \ud83d`.split(" ");
const piece = usually(fc.constantFrom(...WORDS, ...WORDS, ...ESCAPES), "\t", '"', "\\", "\\x", "\\u12");

const line = fc
  .record({
    user: usually(fc.constantFrom('"a1"', '"b2"'), '""', '"A1"', '" a1"', "17", "null"),
    rating: usually(fc.constantFrom("0", "1", "5"), "6", "05", "4.5", '"3"', "null"),
    text: fc.array(piece, { maxLength: 8 }).map((pieces) => pieces.join("")),
    other: usually(
      fc.constantFrom("-1.5e3", "null", '"\\n"'),
      "01",
      "1.",
      "NaN",
      "tru",
      "[1]",
      '1, "rating": 2',
    ),
    end: usually(fc.constantFrom("}", "}\r"), "", "}}", ",}"),
  })
  .map(lineOf);

test("review lines give the same as when a leading space sends them through JSON.parse", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(line, { minLength: 1000, maxLength: 1000 }), async (lines) => {
      const all = [...Array(100).fill(lineOf({})), ...lines];
      const [plain, spaced] = await Promise.all(
        ["", " "].map(async (lead) => {
          const { quarantine_examples, ...found } = await inspect("goodreads", lead + all.join(lead));
          return found;
        }),
      );
      expect(plain).toEqual(spaced);
    }),
    { seed: 5, numRuns: 5, endOnFailure: true },
  );
});

test("a usual line takes the fast way, once one like it has been read", () => {
  const tally = new Tally(0);
  const lines = reviewLines(tally);
  const usual = lineOf({ text: String.raw`I said \"too slow\" \n and left` });
  expect(lines.add(usual)).toBe(false);
  lines.learn(JSON.parse(usual));
  expect(lines.add(usual)).toBe(true);
  expect(tally.sums.aspects[0]).toEqual([0, 0, 0, 0, 1, 0]);
});
