import { gzipSync } from "node:zlib";
import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { Failure } from "../../core/errors.ts";
import { shortOrLong } from "../support/sweeps.ts";
import { inspect, jsonLines, sample } from "./support.ts";

const words = fc.constantFrom(
  "slow ",
  "characters ",
  "灯",
  "😀",
  '"',
  "\\",
  "\n",
  "\r\n",
  ",",
  "]",
  "}",
  "{",
);
const review = fc.record({
  user_id: fc.constantFrom("1", "2", "9007199254740993", "8842281e1d1347389f2ab93d60773d4d"),
  book_id: fc.constantFrom("1", "01", "2", "4194304"),
  rating: fc.nat(6),
  review_text: fc.string({ unit: words, maxLength: 6 }),
});
const WRITERS = {
  csv: (records) => Papa.unparse(records),
  lines: jsonLines,
  array: (records) => JSON.stringify(records),
  indented: (records) => JSON.stringify(records, null, 1),
  sequence: (records) => records.map((record) => JSON.stringify(record, null, 1)).join("\n"),
};
const cutting = fc.record({
  partBytes: fc.integer({ min: 8, max: 400 }),
  chunkBytes: fc.integer({ min: 1, max: 50 }),
});

test.each(Object.keys(WRITERS))(
  "%s gives the same for any part and chunk size, plain or gzipped",
  async (syntax) => {
    const records = fc.array(review, { minLength: 1, maxLength: 8 });
    await fc.assert(
      fc.asyncProperty(records, cutting, fc.boolean(), async (records, sizes, gzip) => {
        const text = WRITERS[syntax](records);
        const { layout, ...whole } = await inspect("goodreads", text);
        expect(await inspect("goodreads", gzip ? gzipSync(text) : text, sizes)).toEqual({
          ...whole,
          layout: { ...layout, gzip },
        });

        const rated = records.filter(({ rating }) => rating >= 1 && rating <= 5);
        expect(whole.records_in).toBe(records.length);
        expect(whole.rating_priors[0]).toMatchObject({
          ratings: rated.length,
          users: new Set(rated.map(({ user_id }) => user_id)).size,
          books: new Set(rated.map(({ book_id }) => book_id)).size,
        });
      }),
      { seed: 4, numRuns: shortOrLong(5, 100) },
    );
  },
);

test("rows of numbers give the same as when quotes send them through papaparse", async () => {
  const id = fc.oneof(
    fc.nat(5),
    fc.nat(16_000),
    fc.constantFrom(4194304, 999999999, 1000000000, "01", "1.0", ""),
  );
  const rows = fc.array(fc.tuple(fc.nat(6), id, fc.nat(2), id), { minLength: 1, size: "medium" });
  await fc.assert(
    fc.asyncProperty(rows, async (data) => {
      const [plain, quoted] = await Promise.all(
        [false, true].map(async (quotes) => {
          const text = Papa.unparse(
            { fields: ["rating", "book_id", "is_read", "user_id"], data },
            { quotes },
          );
          const { quarantine_examples, ...found } = await inspect("goodreads", text);
          return found;
        }),
      );
      expect(plain).toEqual(quoted);
    }),
    { seed: 5, numRuns: shortOrLong(10, 100) },
  );
});

const top = (name, lines) => `${sample(name).split("\n").slice(0, lines).join("\n")}\n`;
const edits = fc.array(
  fc.record({
    at: fc.noBias(fc.nat(10_000)),
    remove: fc.constantFrom(0, 0, 1, 3, 10_000),
    insert: fc.oneof(
      fc.uint8Array({ maxLength: 2 }),
      fc.constantFrom(...`"',\n\r\\[]{}:-\0`, "null", "1e999", "\\ud800").map((text) => Buffer.from(text)),
    ),
  }),
  { minLength: 1, maxLength: 4 },
);

test.each([
  ["ratings", "goodreads", top("goodreads_ratings.csv", 12)],
  ["gzipped ratings", "goodreads", gzipSync(top("goodreads_ratings.csv", 12))],
  ["books", "goodreads", top("goodreads_books.csv", 4)],
  ["reviews", "goodreads", top("goodreads_reviews.jsonl", 3)],
  ["a novel list", "novelupdates", top("novelupdates_novels.csv", 4)],
  ["a vocabulary", "novelupdates", top("novelupdates_tags.jsonl", 4)],
  ["scored excerpts", "webnovelbench", sample("webnovelbench_scored.json")],
  ["bare chapters", "webnovelbench", sample("webnovelbench_raw.json")],
  ["a novel", "novel_text", top("lantern-zh.txt", 20)],
])("damage to %s ends in rows or a clear error, however the file is cut", async (_, kind, clean) => {
  const outcome = (bytes, options) =>
    inspect(kind, bytes, options).catch((error) => {
      if (!(error instanceof Failure)) throw error;
      expect(["bad_input", "limit_exceeded"]).toContain(error.code);
      return error.message;
    });
  await fc.assert(
    fc.asyncProperty(edits, fc.integer({ min: 40, max: 300 }), async (changes, partBytes) => {
      let bytes = Buffer.from(clean);
      for (const { at, remove, insert } of changes) {
        const cut = at % (bytes.length + 1);
        bytes = Buffer.concat([bytes.subarray(0, cut), insert, bytes.subarray(cut + remove)]);
      }
      expect(await outcome(bytes, { partBytes })).toEqual(await outcome(bytes));
    }),
    { seed: 6, numRuns: shortOrLong(8, 500) },
  );
});
