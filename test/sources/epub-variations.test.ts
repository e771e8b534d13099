import { describe, expect, test } from "vitest";
import { readerOf } from "../../core/io/formats/chunks.ts";
import { readEpub } from "../../core/io/formats/epub/epub.ts";
import { splitEbook } from "../../core/text/structure/ebook.ts";
import { epubFiles } from "../support/zips.ts";
import { chinese, english } from "./prose.ts";

const FOUR = [0, 1, 2, 3];
const NAMES = ["Salt", "Low Tide", "An Old Debt", "Two Keys"];
const STORY = FOUR.map(english);
const html = (texts) => texts.map((text) => `<p>${text}</p>\n`).join("");
const body = (n) => html(english(n));
const chapter = (n) => `Chapter ${n + 1}`;
const bodiesOf = ({ chapters }) => chapters.map(({ paragraphs }) => paragraphs);
const pagesOf = (page) => Object.fromEntries(FOUR.map((n) => [`c${n}`, page(n)]));
const listed = (label) => FOUR.map((n) => [label(n), `c${n}`]);
const filesOf = (page, { pages = {}, contents = [] } = {}) =>
  epubFiles({
    pages: { ...pagesOf((n) => `<h2>${chapter(n)}</h2>${page(n)}`), ...pages },
    contents: [...listed(chapter), ...contents],
  });
async function open(files) {
  const members = Object.entries(files).map(([name, content]) => {
    const bytes = Buffer.from(content);
    return { name, bytes: bytes.length, read: readerOf(bytes) };
  });
  const novel = splitEbook(JSON.parse(JSON.stringify(await readEpub(members, {}))));
  return { ...novel, titles: novel.chapters.map(({ title }) => title) };
}
const read = (epub) => open(epubFiles(epub));
const leftOut = ({ notes }) => notes.filter((note) => /left out/i.test(note));

describe("hidden text", () => {
  const MARK = "This copy was stolen.";
  const withMark = (markup, files = {}) =>
    open({ ...filesOf((n) => body(n).replace("<p>Mara", `${markup.replace("§", MARK)}<p>Mara`)), ...files });
  const styled = (css, element = '<p class="x y" id="z">§</p>') => `<style>${css}</style>${element}`;

  test.each([
    "<p hidden>§</p>",
    '<p style="DISPLAY : None !important">§</p>',
    ...[
      "visibility:hidden",
      "opacity:0",
      "font-size:0",
      "font-size:1px",
      "font:0/0 a",
      "color:transparent",
      "color:#fff;background:white",
      "position:absolute;left:-9999px",
      "text-indent:-999em",
      "height:0;overflow:hidden",
      "position:absolute;clip:rect(0,0,0,0)",
      "transform:scale(0)",
    ].map((style) => `<div style="${style}"><p><i>§</i></p></div>`),
    ...[
      "body p.x{display:none}",
      "h1,#z{display:none}",
      ".x.y{display:none}",
      "p + style + p{display:none}",
      '[class^="x"]{display:none}',
      ".x{display:block}.y{display:none}",
      "#z{display:none}.x{display:block}",
      ".x{display:none!important}#z{display:block}",
      "@media screen and (min-width:1px){.x{display:none}}",
      "/*<![CDATA[*/ p{color;;} a::nonsense,.x{/* c */display:none} /*]]>*/ .open{",
    ].map((css) => styled(css)),
    styled('@namespace epub "e";[epub|type~="x"]{display:none}', '<p epub:type="x">§</p>'),
    '<link rel="stylesheet" href="css/a.css"/><p class="linked">§</p>',
    '<link rel="stylesheet" href="css/a.css"/><link rel="stylesheet" href="gone.css"/><p class="imported">§</p>',
  ])("is left out and counted: %s", async (markup) => {
    const novel = await withMark(markup, {
      "book/css/a.css": '\ufeff@import url("b%20c.css"); .linked{display:none}',
      "book/css/b c.css": Buffer.from("/* \xa9 */ @import 'a.css'; .imported{display:none}", "latin1"),
    });
    expect(bodiesOf(novel)).toEqual(STORY);
    expect(novel.notes).toEqual([
      `Characters left out that the EPUB hides from the reader: ${4 * MARK.length}.`,
    ]);
  });

  test.each([
    ...[
      ".y{display:none}.x{display:block}",
      ".x.other,div .x{display:none}",
      "@media print{.x{display:none}}@media amzn-mobi{.x{display:none}}@media (max-width:300px){.x{display:none}}",
      ".x::before,.x:first-letter,.x:hover{display:none}",
      "/* .x{display:none} */.x{height:0;opacity:0.5;font-size:0.8em;text-indent:-2em}",
      ".x{color:white;background:navy}",
    ].map((css) => styled(css)),
    styled(".x{display:none}", '<p class="x" style="display:block">§</p>'),
    '<style media="print">p{display:none}</style><p aria-hidden="true">§</p>',
    '<div style="visibility:hidden;font-size:0"><p style="visibility:visible;font-size:12pt">§</p></div>',
    '<div class="spoiler"><div class="smalltext"><b>Spoiler</b>: Status<input type="button" value="Show"/></div><div class="spoiler-inner" style="display:none"><p>§<span hidden>Stolen.</span></p></div></div>',
    '<div class="sp-wrap"><div class="sp-head">Spoiler</div><div class="sp-body" style="display:none">§<div class="spdiv">[collapse]</div></div></div>',
    '<div class="bbCodeSpoiler"><button>Show</button><div style="display:none">§</div></div>',
    "<details><summary>Spoiler</summary>§</details>",
  ])("is not what a reader can see: %s", async (markup) => {
    expect(bodiesOf(await withMark(markup))).toEqual(STORY.map((texts) => texts.toSpliced(1, 0, MARK)));
  });

  test("leaves its sentence whole", async () => {
    const page = (n) => body(n).replace(" at dusk", " at<span hidden><br/>stolen<br/></span> dusk");
    expect(bodiesOf(await open(filesOf(page)))).toEqual(STORY);
  });

  test("is kept where it is the whole chapter, or its heading", async () => {
    const page = (n) => `<h2 hidden>${NAMES[n]}</h2><div hidden>${body(n)}<p hidden>Stolen.</p></div>`;
    const novel = await read({ pages: pagesOf(page), contents: [] });
    expect([novel.titles, bodiesOf(novel)]).toEqual([NAMES, STORY]);
  });

  test("may be deep in tags that are never closed", async () => {
    const page = (n) => (n > 0 ? body(n) : `${"<font>".repeat(8000)}<p hidden>Stolen.</p>${body(n)}`);
    expect(bodiesOf(await open(filesOf(page)))).toEqual(STORY);
  });
});

describe("notes", () => {
  const NOTE = "The hour after sunset.";
  test.each([
    ['dusk<a id="r" href="#n">1</a>', `<p id="n"><a href="#r">1</a> ${NOTE}</p>`],
    [
      'dusk<sup><a href="#n">2</a></sup>',
      `<hr/><h3>Notes</h3><ol><li id="n"><p>${NOTE}</p><p>Or so.</p></li></ol>`,
    ],
    ['dusk<a href="#n">[1]</a>', `<a name="n"></a><p>[1] ${NOTE}</p>`],
    ['dusk<a href="#n"><img src="n.png"/></a>', `<div><a id="n"/>${NOTE}</div>`],
    ['<a id="r" href="#n">dusk</a>', `<p id="n">${NOTE} <a href="#r">↩</a></p>`],
    ["dusk<sup>1</sup>", `<p><sup>1</sup> ${NOTE}</p>`],
    ["dusk[1]", `<p>Footnotes:</p><p>[1] ${NOTE}</p>`],
    [`dusk (TL note: ${NOTE})`, ""],
    [`<span class="tooltip">dusk<span class="tooltip-text">${NOTE}</span></span>`, ""],
    [
      `dusk<sup class="modern-footnotes-footnote">1</sup><span class="modern-footnotes-footnote__note">${NOTE}</span>`,
      "",
    ],
    ['dusk<a class="_idFootnoteLink">1</a>', `<div class="_idFootnotes">${NOTE}</div>`],
    ["dusk", `<div class="wi_authornotes"><div>ann</div><p>${NOTE}</p></div>`],
    ["dusk", `<div class="portlet webToEpub-author-note"><div class="spoiler">${NOTE}</div></div>`],
    ["dusk", '<img src="a.png"/><p class="caption">The ferry at dusk.</p>'],
    ["dusk", "<noscript><p>Please turn scripts on.</p></noscript>"],
    ["dusk", "<p><b>A/N:</b> I was ill.</p><p>The next chapter comes on Monday.</p>"],
    ["dusk", "<hr/><p>Author’s note: I was ill.</p><p>I am well again.</p>"],
    ["dusk", "<h3>Author's Note</h3><p>I was ill.</p><p>“Rest,” said my doctor.</p>"],
  ])("are left out and counted: %s %s", async (mark, foot) => {
    const novel = await open(filesOf((n) => body(n).replace("dusk", mark) + foot));
    expect([bodiesOf(novel), leftOut(novel).length]).toEqual([STORY, 1]);
  });

  test("may stand in a document of their own", async () => {
    const notes = FOUR.map((n) => `<p><a id="n${n}" href="c${n}#r">${n + 1}.</a> ${NOTE}</p>`).join("");
    const page = (n) => body(n).replace("dusk", `dusk<a id="r" href="end#n${n}">${n + 1}</a>`);
    expect(bodiesOf(await open(filesOf(page, { pages: { end: notes } })))).toEqual(STORY);
  });

  test.each([
    "<p>A/N: I was ill.</p>",
    "<p>Author's note:</p><p>I was ill.</p><p>I am well again.</p><hr/>",
    "<h3>Author's Note</h3><p>I was ill.</p>",
  ])("take no story that follows them: %s", async (note) => {
    const page = (n) => note + body(n).replace("<p>Mara", "<hr/><p>Mara");
    expect(bodiesOf(await open(filesOf(page)))).toEqual(STORY);
  });

  test("in Chinese", async () => {
    const page = (n) =>
      `${html(chinese(n)).replace("灯火", "灯火①")}<p>①油灯。</p><p>作者有话要说：</p><p>今天病了。</p>`;
    expect(bodiesOf(await open(filesOf(page)))).toEqual(FOUR.map(chinese));
  });

  test("are not the story's own links and raised figures", async () => {
    const more =
      '<p>If she pays for 9 m<sup>2</sup> of sail, turn to <a href="#t">12</a>.</p><p id="t">She paid.</p>';
    expect(bodiesOf(await open(filesOf((n) => body(n) + more)))).toEqual(
      STORY.map((texts) => [...texts, "If she pays for 9 m² of sail, turn to 12.", "She paid."]),
    );
  });
});

test.each([
  ['<p><img alt="W" src="w.png"/>hen it rained.</p>', "When it rained."],
  ['<p><img alt="Drop cap W"/>\n  hen it rained.</p>', "When it rained."],
  ['<p>“<img class="dropcap" alt="" src="i/drop-w.png"/>hen it rained.”</p>', "“When it rained.”"],
  ['<div><img alt="“W"/></div><p>HEN it rained.”</p>', "“WHEN it rained.”"],
  ['<div><img alt="W"/></div><p>WHEN it rained.</p>', "WHEN it rained."],
  ['<p><img alt=""/><span style="display:none">W</span>hen it rained.</p>', "When it rained."],
  ["<p><b>W</b><span hidden>W</span>hen it rained.</p>", "When it rained."],
  ["<div>W</div><p>hen it rained.</p>", "When it rained."],
  ['<div style="float:left">W</div><p>HEN it rained.</p>', "WHEN it rained."],
  ['<table><tr><td><img alt="W"/></td><td>hen it rained.</td></tr></table>', "When it rained."],
  ['<div class="dropcap">I</div><p>t rained.</p>', "It rained."],
  ['<div class="dropcap">I</div><p>was wet.</p>', "I was wet."],
  ['<p><img alt="A"/> storm came.</p>', "A storm came."],
  ['<p><span class="dropcap">O</span>nce it rained.</p>', "Once it rained."],
  ['<p><span class="dropcap">A </span>storm came.</p>', "A storm came."],
  ['<p><span class="dropcap">L</span>LOYD came.</p>', "LLOYD came."],
  ['<p><img alt="A"/>long the road it rained.</p>', "Along the road it rained."],
  ['<p><img alt="A ship"/>When it rained.</p>', "When it rained."],
  ['<div><img alt="I"/></div><p>When it rained.</p>', "When it rained."],
])("a drop capital joins its word: %s", async (markup, first) => {
  expect(bodiesOf(await open(filesOf((n) => markup + body(n))))).toEqual(
    STORY.map((texts) => [first, ...texts]),
  );
});

describe("chapters", () => {
  const PREFACE = "<p><b>Preface</b></p><p>This book was written in a hurry, and it shows.</p>";
  const bold = (title) => (n) => `<p><b>${title(n)}</b></p>${body(n)}`;
  const roman = (n) => ["I", "II", "III", "IV"][n];
  const name = (n) => NAMES[n];

  describe.each([chapter, roman, name].map((title) => [title(0), title]))(
    "that the contents miss: %s",
    (_, title) => {
      const expected = [FOUR.map(title), STORY];
      test.each([
        ["all", []],
        ["the first", listed(title).slice(1)],
        ["the middle", listed(title).toSpliced(1, 1)],
        ["all but the first", listed(title).slice(0, 1)],
      ])("%s", async (_, contents) => {
        const novel = await read({
          pages: { p: PREFACE, ...pagesOf(bold(title)) },
          contents: [["P REFACE", "p"], ...contents],
        });
        expect([novel.titles, bodiesOf(novel)]).toEqual(expected);
      });

      test("in one document with the preface", async () => {
        const all = PREFACE + FOUR.map((n) => `<h3>${title(n)}</h3>${body(n)}`).join("");
        const novel = await read({ pages: { all }, contents: [["Preface", "all"]] });
        expect([novel.titles, bodiesOf(novel)]).toEqual(expected);
      });
    },
  );

  test.each(["Start", "Salt &amp; Iron"])("are found under the one entry %s", async (label) => {
    const novel = await read({
      pages: { t: "<p>Salt and Iron</p>", ...pagesOf(bold(chapter)) },
      contents: [[label, "t"]],
    });
    expect([novel.titles, bodiesOf(novel)]).toEqual([FOUR.map(chapter), STORY]);
  });

  test("may start in the preface's document, at a bold line", async () => {
    const pages = pagesOf((n) => (n === 0 ? PREFACE : "") + bold(name)(n));
    const novel = await read({ pages, contents: [["Preface", "c0"], ...listed(name).slice(1)] });
    expect([novel.titles, bodiesOf(novel)]).toEqual([NAMES, STORY]);
  });

  test("keep a story within the story", async () => {
    const texts = (n) => [...english(n), ...(n % 2 ? ["Chapter 1", ...english(n + 4)] : [])];
    expect(bodiesOf(await open(filesOf((n) => html(texts(n)))))).toEqual(FOUR.map(texts));
  });

  test("without headings fill the gaps in the numbering", async () => {
    const contents = [["Preface", "p"], ...listed(chapter).filter((_, n) => n % 2 === 1)];
    expect(bodiesOf(await read({ pages: { p: PREFACE, ...pagesOf(body) }, contents }))).toEqual(STORY);
  });

  test("are found under a part", async () => {
    const part = (name, from) => `<h1>${name}</h1>${[from, from + 1].map(bold(roman)).join("")}`;
    const novel = await read({
      pages: { a: part("Part One", 0), b: part("Part Two", 2) },
      contents: [
        ["Part One", "a"],
        ["Part Two", "b"],
      ],
    });
    expect([novel.titles, bodiesOf(novel)]).toEqual([["Part One / I", "II", "Part Two / III", "IV"], STORY]);
  });

  test.each([chapter, name].map((title) => [title(0), title]))(
    "keep their numbered scenes: %s",
    async (_, title) => {
      const scenes = (n) => ["I", ...english(n), "II", ...english(n + 4), "III", ...english(n + 8)];
      const novel = await read({
        pages: pagesOf((n) => `<h2>${title(n)}</h2>${html(scenes(n))}`),
        contents: listed(title),
      });
      expect(bodiesOf(novel)).toEqual(FOUR.map(scenes));
    },
  );

  test.each([
    ["a heading", name, (n) => `<h2>${NAMES[n]}</h2>`],
    ["a bold line", name, (n) => `<p><b>${NAMES[n]}</b></p>`],
    ["a number", (n) => `${chapter(n)}: ${NAMES[n]}`, (n) => `<h2>${chapter(n)}</h2>`],
  ])("start at %s above where the contents point", async (_, label, heading) => {
    const halves = (n) => [
      heading(n) + html(english(n).slice(0, 2)),
      `<div id="x">${html(english(n).slice(2))}</div>`,
    ];
    const apart = await read({
      pages: Object.fromEntries(FOUR.flatMap((n) => halves(n).map((half, i) => [`${"bc"[i]}${n}`, half]))),
      contents: listed(label),
    });
    const together = await read({
      pages: pagesOf((n) => halves(n).join("")),
      contents: FOUR.map((n) => [label(n), `c${n}#x`]),
    });
    for (const novel of [apart, together])
      expect([novel.titles, bodiesOf(novel)]).toEqual([FOUR.map(label), STORY]);
  });

  test("are not cut where the contents list a picture", async () => {
    const novel = await read({
      pages: pagesOf(
        (n) => `<h2>${chapter(n)}</h2>${body(n).replace("<p>The keeper", '<img id="x"/><p>The keeper')}`,
      ),
      contents: FOUR.flatMap((n) => [
        [chapter(n), `c${n}`],
        [NAMES[n], `c${n}#x`],
      ]),
    });
    expect([novel.titles, bodiesOf(novel)]).toEqual([FOUR.map(chapter), STORY]);
  });

  test.each([
    ["A. Carter: Her Years at Sea", "<p>She sailed for ten years.</p>"],
    ["A Life at Sea", "<p>A. Carter was born in a lighthouse.</p>"],
    ["About Carter", "<p>She sailed for ten years.</p>"],
    ["Meet the Author", "<p>She sailed for ten years.</p>"],
    ["Appendix A: Knots", "<p>There are nine of them.</p>"],
    ["Hiatus Announcement", "<p>I am away until May.</p>"],
    ["Sneak Peek: Iron", `<h2>Chapter 1</h2>${body(9)}`],
    ["", "<p>A. Carter lives in a lighthouse.</p>"],
    ["", "<p><b>About the Author</b></p><p>She sailed for ten years.</p>"],
  ])("end before back matter: %s %s", async (title, text) => {
    const more = title
      ? { pages: { z: `<h2>${title}</h2>${text}` }, contents: [[title, "z"]] }
      : { pages: { z: text } };
    const novel = await open(filesOf(body, more));
    expect([bodiesOf(novel), leftOut(novel)]).toEqual([
      STORY,
      ["Left out as front or back matter: spine item 5."],
    ]);
  });

  const TALK = ["“Who is there?”", "“A friend.”", "“Then come in.”"];
  const titled = (sections) =>
    read({
      pages: Object.fromEntries(
        sections.map(([title, texts], n) => [`c${n}`, `<h2>${title}</h2>${html(texts)}`]),
      ),
      contents: sections.map(([title], n) => [title, `c${n}`]),
    });
  const short = (title) => [title, ["There is more of this on my own pages."]];

  describe.each([chapter, name].map((title) => [title(0), title]))("from %s", (_, title) => {
    const story = FOUR.map((n) => [title(n), english(n)]);
    test.each([
      [["Glossary", "Stay in Touch"]],
      [["Join My Newsletter"]],
      [["About A. Carter", "Reading Group Guide", "Sneak Peek: Iron", "Glossary", "Maps", "Stay in Touch"]],
    ])("end before %j, whatever its last page is called", async (titles) => {
      const novel = await titled([...story, ...titles.map(short)]);
      expect([novel.titles, bodiesOf(novel), novel.notes]).toEqual([FOUR.map(title), STORY, leftOut(novel)]);
    });

    test("go on to an epilogue, without the back matter above it", async () => {
      const novel = await titled([...story, short("Glossary"), ["Epilogue", english(4)]]);
      expect(bodiesOf(novel)).toEqual([...STORY, english(4)]);
    });
  });

  test.each([
    [english(4), 4],
    [[...english(4), ...TALK], 5],
  ])("take in a long page after back matter only if it has dialogue, and doubt it", async (texts, count) => {
    const novel = await titled([
      ...FOUR.map((n) => [chapter(n), english(n)]),
      short("Glossary"),
      ["Rain", texts],
    ]);
    expect(novel.titles).toEqual([...FOUR.map(chapter), "Rain"].slice(0, count));
    expect(novel.notes).toContainEqual(expect.stringMatching(/^Doubtful.*may be a chapter at spine item 6/));
  });

  test.each([
    [["Salt", "Dedication", "Iron", "Acknowledgment", "Ashes"], []],
    [["Dedication", "Salt", "Iron", "Ashes", "Acknowledgment"], TALK],
  ])("may be titled like front or back matter: %j", async (titles, more) => {
    const novel = await titled(titles.map((title, n) => [title, [...english(n), ...more]]));
    expect([novel.titles, novel.notes]).toEqual([titles, []]);
  });

  test("may have such a title under their number", async () => {
    const novel = await open(filesOf((n) => (n === 2 ? "<h3>Acknowledgment</h3>" : "") + body(n)));
    expect(bodiesOf(novel)).toEqual(STORY.with(2, ["Acknowledgment", ...english(2)]));
  });

  test.each([chapter, roman].map((title) => [title(0), title]))(
    "keep the scenes that flat contents list beside them: %s",
    async (_, title) => {
      const novel = await read({
        pages: pagesOf((n) => `<h2>${title(n)}</h2>${body(n)}<h3 id="s">Later</h3>${body(n + 4)}`),
        contents: listed(title).flatMap((entry) => [entry, ["Later", `${entry[1]}#s`]]),
      });
      expect(bodiesOf(novel)).toEqual(FOUR.map((n) => [...english(n), "Later", ...english(n + 4)]));
    },
  );

  test("that the contents miss may have a title as long as a sentence", async () => {
    const long = "How I tried in vain to tell the keeper what I had seen, and what came of it";
    const title = (n) => `Section ${n + 1} ${n < 3 ? NAMES[n] : long}`;
    const novel = await read({
      pages: pagesOf((n) => html([title(n), ...english(n)])),
      contents: listed(title).slice(0, 3),
    });
    expect([novel.titles, bodiesOf(novel)]).toEqual([FOUR.map(title), STORY]);
  });

  test("are doubted where a count skips one", async () => {
    const { notes } = await titled([1, 2, 4].map((n) => [`Section ${n}`, english(n)]));
    expect(notes).toEqual(["Doubtful split: the numbering breaks at spine item 3 (4 after 2)."]);
  });

  test.each(["Epilogue", "Ten Years Later", "The Life of Mara"])("may end with %s", async (title) => {
    const novel = await open(
      filesOf(body, { pages: { z: `<h2>${title}</h2>${body(4)}` }, contents: [[title, "z"]] }),
    );
    expect(bodiesOf(novel)).toEqual([...STORY, english(4)]);
  });
});

test("a book may lack its cover or its contents, but no chapter", async () => {
  const files = filesOf(body, { pages: { "Cover.xhtml": "" } });
  const without = (name) => Object.fromEntries(Object.entries(files).filter(([own]) => own !== name));
  const ghost = (id) => ({
    ...files,
    "book/content.opf": files["book/content.opf"].replace("<spine>", `<spine><itemref idref="${id}"/>`),
  });
  for (const lacking of [without("book/Cover.xhtml"), ghost("cover-page")]) {
    const novel = await open(lacking);
    expect([bodiesOf(novel), novel.notes]).toEqual([STORY, [expect.stringContaining("lacks a cover")]]);
  }
  expect(bodiesOf(await open(without("book/toc")))).toEqual(STORY);
  await expect(open(ghost("discovery"))).rejects.toThrow("damaged");
});
