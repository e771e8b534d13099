import { expect, test } from "vitest";
import { epubFiles, zipOf } from "../support/zips.ts";
import { chinese, english, novelOf } from "./prose.ts";
import { problemOf } from "./support.ts";

const body = (n) =>
  english(n)
    .map((text) => `<p>${text}</p>\n`)
    .join("");
const bodiesOf = ({ texts }) => texts.map(({ paragraphs }) => paragraphs);
const read = async (epub) => novelOf(await zipOf(epubFiles(epub)));
const PLAIN = {
  pages: { a: body(0), b: body(1) },
  contents: [
    ["Salt", "a"],
    ["Iron", "b"],
  ],
};

test.each([2, 3])(
  "EPUB %i is read by its spine and contents, without front matter or notes",
  async (version) => {
    const note =
      '<a epub:type="noteref" href="#n">1</a></p><aside epub:type="footnote" id="n"><p>A note.</p></aside>';
    const novel = await read({
      version,
      pages: {
        info: "<h1>Salt &amp; Iron</h1><p>This book was saved from a site for you.</p>",
        "part one": `<h1>Part One</h1><h2 id="c1">Chapter 1<br/>Salt</h2>${body(0).replace("</p>", note)}<h2 id="c2">Chapter 2</h2>`,
        "cut off": body(1).replace("<p>Mara POV</p>", '<h3 id="scene">Mara POV</h3>'),
        unlisted: `<h2>Chapter 3</h2><div>${english(2).join("<br/><br/>")}</div>`,
        about: "<p>The author lives by the sea.</p>",
      },
      contents: [
        ["Information", "info"],
        [
          "Part One",
          "part%20one",
          [
            ["Chapter 1: Salt", "part%20one#c1"],
            ["Chapter 2", "part%20one#c2", [["Mara POV", "cut%20off#scene"]]],
          ],
        ],
        ["About the Author", "about"],
      ],
    });
    expect(novel).toMatchObject({ title: "Salt & Iron", author: "A. Carter", language: "en", doubts: [] });
    expect(novel.titles).toEqual(["Part One / Chapter 1 Salt", "Chapter 2", "Chapter 3"]);
    expect(bodiesOf(novel)).toEqual([0, 1, 2].map(english));
    expect(novel.notes).toEqual([
      "Left out as front or back matter: spine item 1, spine item 5.",
      "Characters left out that the EPUB marks as front matter, back matter or notes: 8.",
    ]);
  },
);

test("chapters that have only titles are all kept", async () => {
  expect(await read(PLAIN)).toMatchObject({ titles: ["Salt", "Iron"], notes: [] });
});

test("an author's notes on a chapter are left out, and a quotation in the story is not", async () => {
  const note = (label) => `<p>${label}</p><blockquote class="userstuff"><p>Thank you.</p></blockquote>`;
  const link = '<div class="endnote-link">See the end for <a href="#n">notes</a></div>';
  const novel = await read({
    ...PLAIN,
    pages: {
      a: `<h2>Salt</h2>${note("Chapter Summary")}<p>Chapter Notes</p>${link}${body(0)}${note("Chapter End Notes")}`,
      b: `<h2>Iron</h2><p>Notes</p><blockquote>${body(1)}</blockquote>`,
    },
  });
  expect(bodiesOf(novel)).toEqual([english(0), ["Notes", ...english(1)]]);
});

test("the contents may point to the end of a paragraph, or between line breaks", async () => {
  const novel = await read({
    pages: {
      a: `<h2>Salt</h2>${body(0).replace(/<\/p>\n$/, '<a id="i"/></p>')}<h2>Iron</h2>
        <div>${english(1).join("<br/>")}<br/><a id="r"/>Run<br/>Run!<br/>${english(2).join("<br/>")}</div>`,
    },
    contents: [
      ["Salt", "a"],
      ["Iron", "a#i"],
      ["Run", "a#r"],
    ],
  });
  expect(bodiesOf(novel)).toEqual([english(0), english(1), ["Run!", ...english(2)]]);
});

test("a cover ends with its document, and a chapter may be called so", async () => {
  const novel = await read({
    pages: { front: '<img src="x.png"/>', a: `<h2>Salt</h2>${body(0)}`, b: body(1), c: body(2) },
    contents: [
      ["Cover", "front"],
      ["Cover", "b"],
      ["Ash", "c"],
    ],
  });
  expect([novel.titles, bodiesOf(novel)]).toEqual([["Salt", "Cover", "Ash"], [0, 1, 2].map(english)]);
});

test("an EPUB without contents is split by its text, which also settles its language", async () => {
  const page = [0, 1, 2].flatMap((n) => [`第${n + 1}章`, ...chinese(n)]).join("<br/>");
  const novel = await read({ pages: { all: page }, contents: [] });
  expect(novel).toMatchObject({ language: "zh", titles: ["第1章", "第2章", "第3章"] });
  expect(bodiesOf(novel)).toEqual([0, 1, 2].map(chinese));
  expect(novel.notes).toContainEqual(expect.stringContaining("states another language"));
});

test("a chapter that the EPUB lacks is a doubt", async () => {
  const { doubts } = await read({
    ...PLAIN,
    contents: [
      ["Chapter 1", "a"],
      ["Chapter 3", "b"],
    ],
  });
  expect(doubts).toEqual(["Doubtful split: the numbering breaks at spine item 2 (3 after 1)."]);
});

test("an EPUB that is locked, incomplete or of another kind is refused as that", async () => {
  const { "book/b": _, ...lacking } = epubFiles(PLAIN);
  const locked = {
    ...epubFiles(PLAIN),
    "META-INF/encryption.xml": '<e><enc:CipherReference URI="book/a"/></e>',
  };
  expect((await problemOf("novel_text", await zipOf(lacking))).message).toContain("names book/b");
  expect((await problemOf("novel_text", await zipOf(locked))).message).toContain("DRM");
  expect((await problemOf("goodreads", await zipOf(locked))).hint).toContain("novel_text");
});
