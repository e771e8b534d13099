import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { MAX_RECORD_BYTES } from "../../core/io/formats/limits.ts";
import { novelsWithText } from "../../core/sources/ingest/in-process.ts";
import { inspect, jsonLines, problemOf, rawFile, readerOf, sample } from "./support.ts";

const RATINGS = Array.from({ length: 300 }, (_, i) => ({
  user_id: i % 17,
  book_id: i,
  rating: 1 + ((i * i) % 5),
}));
const [FIRST, REST] = [RATINGS.slice(0, 120), RATINGS.slice(120)];
const json = JSON.stringify;
const rows = (records) => records.map((record) => json(record)).join(",\n");
const NOTE = expect.stringContaining("one record a line");

test.each([
  ["compact", json({ data: RATINGS })],
  ["pretty", json({ data: RATINGS }, null, 2)],
  ["a record on each line", `{"data": [\n${rows(RATINGS)}\n]}`],
  [
    "a short list on each line",
    `{"data": [${rows(RATINGS.slice(0, 2))}\n], "more": ${json(RATINGS.slice(2))}}`,
  ],
  ["below other lines", `{"meta": {"v": 1},\n"data": [\n${rows(RATINGS)}\n]}`],
  ["beside other values", json({ meta: { tags: ["a"], empty: [] }, export: { ratings: RATINGS } })],
  ["two lists", json({ train: FIRST, test: REST })],
  ["lists in a list", json([FIRST, REST].map((books) => ({ shelf: "x", books })))],
  ["pages", jsonLines([{ data: FIRST }, { data: REST }])],
  ["gzipped", gzipSync(json({ data: RATINGS }))],
  ["with a mark", `\ufeff${json({ data: RATINGS })}`],
  ["UTF-16", Buffer.from(`\ufeff${json({ data: RATINGS })}`, "utf16le")],
])("a nested document (%s) gives what the flat file does", async (_, content) => {
  const flat = await inspect("goodreads", json(RATINGS));
  const found = await inspect("goodreads", content, { partBytes: 4000, chunkBytes: 999 });
  expect(found).toMatchObject({ records_in: 300, records_kept: 300, rating_priors: flat.rating_priors });
  expect(found.notes).toEqual([NOTE, ...flat.notes]);
});

async function chaptersOf(content) {
  const found = [];
  for await (const { texts } of novelsWithText(rawFile("webnovelbench", content), readerOf(content)))
    found.push(texts.map(({ paragraphs }) => paragraphs));
  return found;
}

test.each([
  ["webnovelbench_scored.json", (data) => ({ tags: ["玄幻"], data })],
  ["webnovelbench_raw.json", (data) => ({ data })],
  ["webnovelbench_raw.json", (chapters) => ({ tags: ["玄幻"], chapters })],
])("%s gives the same chapters when nested", async (name, wrap) => {
  expect(await chaptersOf(json(wrap(JSON.parse(sample(name)))))).toEqual(await chaptersOf(sample(name)));
});

test.each([
  [[{ chapters: ["It was late."] }, { chapters: ["It was early."] }]],
  [{ tags: ["fantasy"], parts: [{ text: "It was late." }] }],
])("the strings of %j are not taken for one novel", async (document) => {
  expect((await problemOf("webnovelbench", json(document))).message).toContain("none of the shapes");
});

test("a document may be larger than a record", async () => {
  const note = "x".repeat(MAX_RECORD_BYTES / 250);
  const found = await inspect("goodreads", json({ data: RATINGS.map((one) => ({ ...one, note })) }));
  expect(found.records_kept).toBe(300);
});

test("bad records are quarantined, and a list that is not read is noted", async () => {
  const data = [RATINGS[0], null, [1], { ...RATINGS[1], rating: 9 }, RATINGS[2]];
  const found = await inspect("goodreads", json({ data, secret: [{ a: 1 }] }));
  expect(found).toMatchObject({ records_kept: 2, records_quarantined: 3 });
  expect(found.quarantine_examples[2]).toMatch(/^line 4,/);
  expect(found.notes).toContain("Lists of objects that fit no shape were not read: 1.");
  expect(found.notes.join()).not.toContain("secret");
});

test("ids above 2^53 stay apart", async () => {
  const list = (quote) =>
    `[${[2, 3].map((n) => `{"user_id":${quote}900719925474099${n}${quote},"book_id":1,"rating":${n}}`)}]`;
  const [nested, flat] = [
    await inspect("goodreads", `{"data":${list("")}}`),
    await inspect("goodreads", list('"')),
  ];
  expect(nested.rating_priors).toEqual(flat.rating_priors);
});

test.each([
  [json({ a: FIRST, b: [{ tag_id: 1, tag_name: "x" }] }), "lists of different shapes"],
  [json({ data: FIRST }).slice(0, -30), "broken or cut short at line 1"],
  [`{"data": [\n${rows(FIRST)}\n`, "broken or cut short at line 122"],
  [`{"data": [\n${rows(FIRST)}\n${rows(REST)}]}`, "broken or cut short at line 122"],
  [json({ data: [{ a: 1 }] }), "none of the shapes"],
])("a document that cannot be read whole is refused (%#)", async (content, message) => {
  expect((await problemOf("goodreads", content)).message).toContain(message);
});

test("JSON lines whose first line is cut after a bracket lose only that line", async () => {
  const found = await inspect("goodreads", `{"shelves": [\n${jsonLines(RATINGS)}`);
  expect(found).toMatchObject({ records_kept: 300, records_quarantined: 1 });
});
