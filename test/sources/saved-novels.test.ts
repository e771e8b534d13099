import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { blocksOf } from "../../core/io/formats/blocks.ts";
import { MAX_RECORD_BYTES } from "../../core/io/formats/limits.ts";
import { START } from "../../core/io/formats/positions.ts";
import { book, chinese, english, novelOf } from "./prose.ts";
import { problemOf, readerOf } from "./support.ts";

const HEADINGS = ["Chapter 1", "Chapter 2", "Chapter 3"];
const CHINESE = book(["第1章", "第2章", "第3章"], chinese, "\n");

test.each(["utf-8", "gb18030"])(
  "a cut character in %s refuses the novel, unless a setting replaces it",
  async (encoding) => {
    const [before, after] = CHINESE.split("\n第2章");
    const bytes = Buffer.concat([
      iconv.encode(before, encoding).subarray(0, -1),
      iconv.encode(`\n第2章${after}`, encoding),
    ]);
    expect(await problemOf("novel_text", bytes)).toMatchObject({
      line: 7,
      hint: expect.stringContaining("damaged_characters: replace"),
    });
    const { texts, notes } = await novelOf(bytes, { damaged_characters: "replace" });
    expect(texts.map(({ paragraphs }) => paragraphs)).toEqual([
      chinese(0).with(-1, chinese(0).at(-1).replace(/。$/, "\ufffd")),
      chinese(1),
      chinese(2),
    ]);
    expect(notes).toContain("Damaged characters that were replaced with U+FFFD: 1.");
  },
);

test("a wrong encoding is not damage to replace", async () => {
  const settings = { encoding: "utf-8", damaged_characters: "replace" };
  expect((await problemOf("novel_text", iconv.encode(CHINESE, "gb18030"), { settings })).message).toContain(
    "too many to replace",
  );
});

test.each(["utf-8", "gb18030"])("zeros after the text in %s are padding", async (encoding) => {
  const padded = Buffer.concat([iconv.encode(CHINESE, encoding), Buffer.alloc(3000)]);
  expect((await novelOf(padded)).texts).toEqual((await novelOf(CHINESE)).texts);
});

test("HTML gives the clean file's text, at the file's own lines", async () => {
  const html = await novelOf(
    book(
      HEADINGS,
      (n) => [
        english(n)
          .map((text) => `<p>${text.replace("“", "&ldquo;")}</p>`)
          .join(""),
      ],
      "\n",
    ),
  );
  expect(html.texts).toEqual((await novelOf(book(HEADINGS))).texts);
  expect(html.chapters.map(({ locator }) => locator)).toEqual(["line 1", "line 3", "line 5"]);
});

test("adverts are counted, and kept by a setting", async () => {
  const text = book(HEADINGS, (n) => [...english(n), "Next Chapter"]);
  expect((await novelOf(text)).notes).toContainEqual(expect.stringContaining("were left out: 3"));
  expect((await novelOf(text, { repeated_lines: "keep" })).texts[0].paragraphs.at(-1)).toBe("Next Chapter");
});

test("two chapters with one body are noted", async () => {
  expect((await novelOf(book(HEADINGS, (n) => english(n % 2)))).doubts).toEqual([
    "Doubtful split: chapters have the same text as an earlier one at line 33 (as line 1).",
  ]);
});

test("a novel that is called by its file's name says so", async () => {
  expect(await novelOf(book(HEADINGS))).toMatchObject({
    title: "11",
    notes: [expect.stringContaining("states no title")],
  });
  expect(await novelOf(book(HEADINGS), { title: "Salt" })).toMatchObject({ title: "Salt", notes: [] });
});

test.each(["utf-8", "utf-16"])("FB2 in %s is refused as what it is", async (encoding) => {
  const xml = `<?xml version="1.0"?>\n<FictionBook xmlns="x"><body><p>${english(0)[0]}</p></body></FictionBook>`;
  expect((await problemOf("novel_text", iconv.encode(xml, encoding))).message).toContain("an FB2 book");
});

test("a novel's line may be longer than a record", async () => {
  const line = Buffer.alloc(MAX_RECORD_BYTES + 1, "a");
  let bytes = 0;
  for await (const block of blocksOf(readerOf(line, 1 << 24)(), { syntax: "text" }, START))
    bytes += block.bytes.length;
  expect(bytes).toBe(line.length);
});

test("accents saved apart from their letters give the same novel", async () => {
  const text = book(["Chapter 1", "Chapter 2"]).replaceAll("keeper", "naïve protégé");
  const [apart, composed] = [await novelOf(text.normalize("NFD")), await novelOf(text)];
  expect(apart.texts).toEqual(composed.texts);
});
