import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { splitNovel } from "../../core/text/structure/novel.ts";
import { CORPUS } from "../support/corpus.ts";
import { shortOrLong } from "../support/sweeps.ts";
import { doubtsOf, keptLines, textOf, unaccounted } from "../text/structure/accounting.ts";

function linesOf(file: string) {
  const bytes = readFileSync(join(CORPUS, file));
  const text = new TextDecoder().decode(bytes);
  return (text.includes("\uFFFD") ? bytes.toString("latin1") : text).split(/\r?\n/);
}

const BOOKS = linesOf("chapter_counts.tsv")
  .slice(1)
  .filter(Boolean)
  .map((row) => row.split("\t"))
  .map(([file, numbered, extra]) => ({
    file,
    least: Number(numbered),
    most: Number(numbered) + Number(extra),
  }));
const BOILERPLATE =
  /gutenberg|\be-?texts?\b|\bebooks?\b|pgdp|proofread|transcriber|^produced by|small print!|\w@\w/i;
const letters = (texts: string[]) => texts.reduce((sum, text) => sum + text.trim().length, 0);

it.each(BOOKS)("$file has its chapters, all its text and no boilerplate", ({ file, least, most }) => {
  const lines = linesOf(file);
  const novel = splitNovel(lines);
  expect(novel.language).toBe(file.split("/")[1]);
  expect(novel.chapters.length).toBeGreaterThanOrEqual(least);
  expect(novel.chapters.length).toBeLessThanOrEqual(most);
  expect(textOf(novel).filter((text) => BOILERPLATE.test(text))).toEqual([]);
  expect(unaccounted(lines, novel)).toEqual({});
  expect(
    letters(keptLines(lines, novel)) / letters(lines.slice(novel.firstLine - 1, novel.lastLine)),
  ).toBeGreaterThan(0.95);
});

it("flags a book with lost chapters and headings in mid-line", () => {
  const doubts = doubtsOf(splitNovel(linesOf("damaged/24032.txt"))).join("\n");
  expect(doubts).toContain("(12 after 1)");
  expect(doubts).toContain("run into the text");
});

it("reads the boilerplate of the 1990s", () => {
  const novel = splitNovel(linesOf("damaged/pandp10.txt"));
  expect(novel).toMatchObject({ title: "Pride and Prejudice", author: "Jane Austen" });
  expect(novel.chapters).toHaveLength(61);
  expect(textOf(novel).filter((text) => BOILERPLATE.test(text))).toEqual([]);
});

describe("the same books, laid out in other ways", () => {
  const wrap = (text: string, chinese: boolean) =>
    (text.match(chinese ? /.{1,28}/g : /\S.{0,58}(?=\s|$)|\S+/g) ?? []).join("\n");
  const name = (index: number) =>
    `The ${"BCDFGHJKLMNPRSTVW"[index % 17]}${"aeiou"[index % 5]}${"lmnrst"[index % 6]}ford Road`;
  type Layout = (paragraphs: string[], index: number, chinese: boolean) => string;
  const wrapped = (paragraphs: string[], chinese: boolean, joint = "\n\n") =>
    paragraphs.map((text) => wrap(text, chinese)).join(joint);
  const LAYOUTS: [string, Layout][] = [
    [
      "a paragraph a line",
      (text, index, zh) =>
        [zh ? `第 ${index + 1} 章` : `Chapter ${index + 1} - ${name(index)}`, ...text].join("\n"),
    ],
    ["Markdown titles", (text, index) => [`## ${name(index)}`, ...text, ""].join("\n\n")],
    ["bare numbers", (text, index, zh) => `\n${index + 1}\n\n${wrapped(text, zh)}\n`],
    [
      "numbers that restart",
      (text, index, zh) => `\n${index < 5 ? index + 1 : index - 4}. ${name(index)}\n\n${wrapped(text, zh)}\n`,
    ],
    ["titles alone", (text, index, zh) => `\n\n\n${name(index).toUpperCase()}\n\n${wrapped(text, zh)}`],
    [
      "no blank lines",
      (text, index, zh) =>
        `${zh ? `第${index + 1}回` : `CHAPTER ${index + 1}`}\n  ${wrapped(text, zh, "\n  ")}`,
    ],
  ];

  it.each(shortOrLong(LAYOUTS.slice(-1), LAYOUTS))("%s", { timeout: 120_000 }, (_, layout) => {
    const wrong = BOOKS.flatMap(({ file }) => {
      const { chapters, language } = splitNovel(linesOf(file));
      const text = chapters
        .map(({ paragraphs }, index) => layout(paragraphs, index, language === "zh"))
        .join("\n");
      const found = splitNovel(text.split("\n")).chapters.length;
      return found === chapters.length ? [] : [`${file}: ${found} for ${chapters.length}`];
    });
    // A numbered list inside a chapter, or a last volume of one chapter, can be read either way.
    expect(wrong.length, wrong.join("\n")).toBeLessThanOrEqual(2);
  });
});
