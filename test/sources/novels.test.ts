import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { novelsWithText } from "../../core/sources/ingest/in-process.ts";
import { ParsedNovel } from "../../core/sources/parsed.ts";
import { inspect, problemOf, rawFile, readerOf, sample } from "./support.ts";

async function novels(kind, content, about) {
  const found = [];
  for await (const novel of novelsWithText(rawFile(kind, content, about), readerOf(content)))
    found.push(novel);
  return found;
}

const chapter = (number, text = "她走到渡口，看见灯还亮着。") =>
  `第${number}章 渡口\n\u3000\u3000${text}\n\u3000\u3000天亮了。`;

test("a plain-text novel keeps all its text, and settings override what is detected", async () => {
  const text = sample("lantern-zh.txt");
  const [{ novel, texts }] = await novels("novel_text", text);
  expect(ParsedNovel.parse(novel)).toMatchObject({
    name: "",
    title: "渡口灯（合成样本）",
    language: "zh",
    complete: true,
  });
  const lines = text.split("\n").map((line) => line.trim());
  expect(texts.flatMap(({ title, paragraphs }) => [title, ...paragraphs])).toEqual(
    lines.filter(Boolean).slice(1),
  );
  expect(novel.chapters.map(({ locator }) => lines[locator.split(" ")[1] - 1])).toEqual(
    texts.map(({ title }) => title),
  );

  const [other] = await novels("novel_text", gzipSync(text), { settings: { title: "T", author: "A" } });
  expect(other).toEqual({ novel: { ...novel, title: "T", author: "A" }, texts });
});

test("a title falls back to the file's name", async () => {
  const [{ novel }] = await novels("novel_text", "It was late, and she left.\n", {
    name: "books/My Book.TXT",
  });
  expect(novel.title).toBe("My Book");
});

test("a file with no text, or in another language, is refused", async () => {
  expect((await problemOf("novel_text", " \n\n")).message).toContain("no text");
  expect((await problemOf("novel_text", "Она стояла у окна и долго смотрела на реку.\n")).message).toContain(
    "`language`",
  );
});

test("scored excerpts give novels; scores alone are kept, and bad records are not", async () => {
  const content = JSON.stringify([
    {
      novel: "《渡口》（全本）作者：某人",
      "original score": [1],
      chapters: [chapter(7), " ", chapter(8, "😀".repeat(300_000))],
    },
    { novel: "只有分数", percentile: 3 },
    { novel: "坏的", chapters: [1] },
    { chapters: [chapter(1)] },
    { novel: "半个字", chapters: ["灯\ud800"] },
    { novel: "末班车", chapters: [chapter(1)] },
  ]).replace("[1]", "[NaN]");
  const found = await novels("webnovelbench", content);
  expect(found.map(({ novel }) => [novel.title, novel.author, novel.complete])).toEqual([
    ["渡口", "某人", false],
    ["末班车", "", false],
  ]);
  expect(found[0].texts[1]).toEqual({ title: "第8章 渡口", paragraphs: ["😀".repeat(300_000), "天亮了。"] });
  expect(found[0].novel.chapters[1].locator).toBe("byte 1, chapters[2]");
  const offset = Number(found[1].novel.locator.split(" ")[1]);
  expect(Buffer.from(content).subarray(offset).toString()).toMatch(/^\{"novel":"末班车"/);
  expect(await inspect("webnovelbench", content)).toMatchObject({
    records_kept: 3,
    records_quarantined: 3,
    notes: [expect.stringContaining("no text"), expect.stringContaining("scores but no chapters")],
  });
});

test("a bare array is one novel, named by its file, at any size of part", async () => {
  const found = await inspect("webnovelbench", JSON.stringify([1, 2, 3].map((n) => chapter(n))), {
    name: "平凡.json",
    partBytes: 10,
  });
  expect(found.novels).toMatchObject([{ title: "平凡", chapters: { length: 3 } }]);
});
