import { describe, expect, it } from "vitest";
import { plainLines } from "../../../core/text/markup.ts";
import { withoutAdverts } from "../../../core/text/structure/adverts.ts";
import { inReadingOrder } from "../../../core/text/structure/file-order.ts";
import { splitNovel } from "../../../core/text/structure/novel.ts";
import { book, chinese, english } from "../../sources/prose.ts";
import { doubtsOf, unaccounted } from "./accounting.ts";

function split(text) {
  const lines = text.split("\n");
  const novel = splitNovel(lines);
  expect(unaccounted(lines, novel)).toEqual({});
  return { ...novel, titles: novel.chapters.map(({ title }) => title), doubts: doubtsOf(novel) };
}
const bodiesOf = ({ chapters }) => chapters.map(({ paragraphs }) => paragraphs);
const SIX = [0, 1, 2, 3, 4, 5];
const NAMES = ["The Ferry", "Salt", "Low Tide", "An Old Debt", "Two Keys", "Ashes"];
const HAN = [..."一二三四五六"];
/** The volume and the chapter within it. */
const inVolumes = (heading) => (n) => heading(Math.floor(n / 3) + 1, (n % 3) + 1, n);

describe("lines that count up head the chapters", () => {
  it.each(
    [
      inVolumes((v, c, n) => `Vol. ${v} Ch ${c}: ${NAMES[n]}`),
      inVolumes((v, c) => `Book ${v}, Ch. ${c}`),
      inVolumes((v, c, n) => `B${v}C${c} ${NAMES[n]}`),
      inVolumes((v, c) => `S0${v}E0${c}`),
      inVolumes((v, c) => `${v}.${c}`),
      inVolumes((v, c, n) => `${v}-${c} ${NAMES[n]}`),
      inVolumes((v, c) => `${["Gestation", "Shell"][v - 1]} ${v}.${c}`),
      inVolumes((v, c) => `Episode ${v} - The Road (${c})`),
      (n) => (n < 5 ? `1.0${n + 1}` : "2.01"),
      (n) => `The Last Heir Chapter ${n + 1} - ${NAMES[n]}`,
      (n) => `Heir: Chapter ${["One", "Two", "Three", "Four", "Five", "Six"][n]}`,
      (n) => `>> Chapter ${n + 1} <<`,
      (n) => `TLH_00${n + 1}`,
      (n) => (n === 3 ? "[Bonus] Chapter 4" : `Chapter ${n + 1}`),
    ].map((heading) => SIX.map(heading)),
  )("%s, %s", (...headings) => {
    for (const joint of ["\n", "\n\n"]) {
      const novel = split(book(headings, english, joint));
      expect([novel.titles, bodiesOf(novel), novel.doubts]).toEqual([headings, SIX.map(english), []]);
    }
  });

  it.each(
    [
      inVolumes((v, c) => `卷${HAN[v - 1]} ${["风起", "云涌时"][v - 1]} 章${HAN[c - 1]} 旧事`),
      (n) => `★、第${HAN[n]}章 旧事`,
      (n) => `灯火记_分节阅读_${n + 1}`,
      (n) => `分卷阅读${n + 1}`,
      (n) => `章节目录 第${n + 1}章 你是谁？`,
      (n) => `[灯火记]第${n + 1}话`,
    ].map((heading) => SIX.map(heading)),
  )("%s, %s", (...headings) => {
    for (const joint of ["\n", "\n\n"]) {
      const novel = split(book(headings, chinese, joint));
      expect([novel.titles, bodiesOf(novel), novel.doubts]).toEqual([headings, SIX.map(chinese), []]);
    }
  });

  it("but not where they point to a chapter, and never silently where they are the story's", () => {
    const headings = SIX.map((n) => `${n + 1}`);
    expect(split(book(headings, (n) => [...english(n), `Next: Chapter ${n + 2}`])).titles).toEqual(headings);
    expect(
      split(book(NAMES, (n) => [...english(n), `Level ${n + 1}`, english(n + 6)[0]])).doubts,
    ).not.toEqual([]);
    expect(split(book(NAMES.map((name) => `## ${name}`))).titles).toEqual(NAMES);
  });
});

describe("a heading repeated inside its chapter starts none", () => {
  const heading = (n) => `Chapter ${n + 1}: ${NAMES[n]}`;
  it.each([
    ["as it is", heading],
    ["continued", (n) => `${heading(n)} (continued)`],
    ["with a page", (n) => `${heading(n)} (2/2)`],
    ["by its number", (n) => `CHAPTER ${n + 1}`],
    ["to end it", (n) => `Chapter ${n + 1} - End`],
  ])("%s", (_, again) => {
    const novel = split(book(SIX.map(heading), (n) => english(n).toSpliced(3, 0, again(n))));
    expect([novel.titles, bodiesOf(novel), novel.doubts]).toEqual([SIX.map(heading), SIX.map(english), []]);
  });

  it("with the page's number before a form feed", () => {
    const novel = split(
      book(SIX.map(heading), (n) => english(n).toSpliced(3, 0, `${n + 7}`, `\f${heading(n)}`)),
    );
    expect(bodiesOf(novel)).toEqual(SIX.map(english));
  });

  it("under a site's own number", () => {
    const headings = SIX.map((n) => `Chapter ${n + 1}: ${n === 0 ? "Prologue" : heading(n - 1)}`);
    const novel = split(book(headings, (n) => (n === 0 ? english(n) : [heading(n - 1), ...english(n)])));
    expect([novel.titles, bodiesOf(novel)]).toEqual([headings, SIX.map(english)]);
  });

  it("unless its title or its volume is another", () => {
    expect(split(book(["Chapter 1: Salt", "Chapter 2: Iron", "Chapter 2: Ashes"])).doubts).toEqual([
      expect.stringContaining("(2 after 2)"),
    ]);
    expect(split(book(SIX.map((n) => `Book ${n + 1}\n\nChapter 1`))).chapters).toHaveLength(6);
  });
});

describe("chapters without a number", () => {
  it.each(["外传 少年时", "林小满番外：春日", "番外之六 旧梦", "特别篇"])("%s", (extra) => {
    const headings = ["第1章 旧宅", "第2章 故人", extra];
    expect(split(book(headings, chinese)).titles).toEqual(headings);
  });

  it.each(["Extra 1: Salt", "Mara's Side Story", "Omake"])("%s", (extra) => {
    const headings = ["Chapter 1", extra, "Chapter 2"];
    expect(split(book(headings)).titles).toEqual(headings);
  });

  it("are taken where they are set like the rest: in a gap surely, elsewhere with a doubt", () => {
    const withGap = ["Chapter 1", "Chapter 2", "Low Tide", "Ashes", "Chapter 5", "Chapter 6"];
    expect(split(book(withGap.map((title) => `\t${title}`)))).toMatchObject({ titles: withGap, doubts: [] });
    const without = ["Chapter 1", "Chapter 2", "Low Tide", "Chapter 3", "Chapter 4"];
    expect(split(book(without.map((title) => `\n\n${title}`)))).toMatchObject({
      titles: without,
      doubts: [expect.stringContaining("set like the headings")],
    });
  });
});

describe("Markdown", () => {
  it.each([
    ["bold", "# A Tale", (name) => `**${name}**`],
    ["underlined", "A Tale\n======", (name) => `${name}\n---`],
    ["front matter", '---\ntitle: "A Tale"\ntags:\n  - sea\n---', (name) => `# ${name}`],
  ])("%s", (_, top, mark) => {
    const novel = split(`${top}\n\n${book(NAMES.map(mark))}`);
    expect(novel).toMatchObject({ title: "A Tale", titles: NAMES, doubts: [] });
    expect(bodiesOf(novel)).toEqual(SIX.map(english));
  });

  it("takes no bold line that recurs for a title", () => {
    expect(
      split(book(NAMES.map((name) => `**${name}**`)).replaceAll("Mara POV", "**Mara POV**")).titles,
    ).toEqual(NAMES);
  });
});

it("reads HTML's tags and entities, and leaves the story's brackets", () => {
  const { lines, numbers } = plainLines(
    '<p class="t">A &amp; <i>B</i></p><p>&#34;C&amp;quot;</p>\n<Skill: Fire> <I see> R&D<br />\n&nbsp&nbspD&lt;br&gt;E',
  );
  expect(lines.flatMap((line, i) => (line ? [[line, numbers[i]]] : []))).toEqual([
    ["A & B", 1],
    ['"C"', 1],
    ["<Skill: Fire> <I see> R&D", 2],
    ["\u00a0\u00a0D", 3],
    ["E", 3],
  ]);
});

it("keeps indented Chinese lines apart that have no final stop", () => {
  const body = (n) => [...chinese(n), ...chinese(n + 6)].map((line) => line.replace(/。$/, ""));
  const text = book(
    SIX.map((n) => `第${n + 1}章`),
    (n) => body(n).map((line) => `　　${line}`),
    "\n",
  );
  expect(bodiesOf(split(text))).toEqual(SIX.map(body));
});

it.each([
  [english, (n) => [`Read more at example${" ".repeat(n)}.com!`, "Previous | Index | Next"]],
  [english, () => ["Thank you all for reading, and see you next week."]],
  [chinese, (n) => [`请记住本书首发域名：www${" ".repeat(n)}.example.com`, "上一章 目录 下一章"]],
])("drops the lines that a site adds to most chapters, and no short line of the story", (body, added) => {
  const chapters = SIX.map((n) => ({ title: "", paragraphs: [...body(n), ...(n > 0 ? added(n) : [])] }));
  const found = withoutAdverts(chapters);
  expect([bodiesOf(found), found.dropped]).toEqual([SIX.map(body), 5 * added(0).length]);
});

it.each([
  ["prologue.txt", "Chapter 1.txt", "chapter-2.txt", "Chapter10.txt", "Epilogue.txt"],
  ["1.txt", "1.5.txt", "2 Salt.txt", "10.txt"],
  ["楔子.txt", "第二章 河.txt", "第十章.txt", "第十一章.txt", "第一百章.txt", "番外一.txt", "番外二.txt"],
  ["Chapter_IV.md", "Chapter_V.md", "Chapter_IX.md"],
  ["Chapter One.txt", "Chapter Two.txt", "Chapter Ten.txt"],
  ["Volume 2/9.txt", "Volume 2/10.txt", "Volume 10/1.txt"],
])("orders %s, %s", (...names) => {
  expect(inReadingOrder(names.toReversed().map((name) => ({ name }))).map(({ name }) => name)).toEqual(names);
});
