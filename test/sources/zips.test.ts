import { gzipSync } from "node:zlib";
import iconv from "iconv-lite";
import { expect, test, vi } from "vitest";
import { measure } from "../../core/digest.ts";
import { inputsOf } from "../../core/manifest/folders.ts";
import { expandPath } from "../../core/manifest/local-files.ts";
import { writeProject } from "../support/builds.ts";
import { epubFiles, zipOf } from "../support/zips.ts";
import { book, chinese, english, novelOf } from "./prose.ts";
import { inspect, problemOf } from "./support.ts";

vi.mock("../../core/io/formats/limits.ts", async (real) => ({ ...(await real()), MAX_MEMBERS: 12 }));

const chapter = (n, heading = `Chapter ${n + 1}`) => [heading, ...english(n)].join("\n\n");
const chapterFiles = (folder, count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, n) => [`${folder}${n + 1}.txt`, chapter(n)]).reverse(),
  );
const NOVEL = book(["Chapter 1", "Chapter 2"]);
const EPUB = epubFiles({
  pages: { a: english(0)[0], b: english(1)[0] },
  contents: [
    ["Salt", "a"],
    ["Iron", "b"],
  ],
});

test("a file a chapter is one novel in natural order, whatever else the zip holds", async () => {
  const novel = await novelOf(
    await zipOf({ ...chapterFiles("Salt/", 10), "__MACOSX/Salt/._1.txt": "\0\0", "Salt/cover.jpg": "x" }),
  );
  expect(novel).toMatchObject({ count: 1, title: "Salt", doubts: [] });
  expect(novel.texts).toEqual(
    Array.from({ length: 10 }, (_, n) => ({ title: `Chapter ${n + 1}`, paragraphs: english(n) })),
  );
  expect(novel.chapters[9].locator).toBe("Salt, file 10");
  expect(novel.notes[0]).toContain("passed over: 2");
});

test("names in GBK title the chapters, and are in no note or locator", async () => {
  const names = ["第九章 旧宅", "第十章 山中一日", "第十一章 渡口风波"];
  const files = Object.fromEntries(
    names.map((name, n) => [`${name}.txt`, iconv.encode(chinese(n).join("\r\n"), "gbk")]),
  );
  const novel = await novelOf(
    await zipOf(files, { useUnicodeFileNames: false, encodeText: (text) => iconv.encode(text, "gbk") }),
  );
  expect(novel.texts).toEqual(names.map((title, n) => ({ title, paragraphs: chinese(n) })));
  expect([...novel.notes, ...novel.chapters.map(({ locator }) => locator)].join()).toMatch(/^[ -~]+$/);
});

test("a missing, empty or unplaced file is a doubt", async () => {
  const files = {
    "1.txt": chapter(0, "Salt"),
    "2.txt": "",
    "4.txt": chapter(1, "Iron"),
    "more.txt": chapter(2, "Ash"),
  };
  expect((await novelOf(await zipOf(files))).doubts).toEqual([
    expect.stringContaining("names break at file 3 (4 after 2)"),
    expect.stringContaining("gives its place at file 4"),
    expect.stringContaining("no text at file 2"),
  ]);
});

test("whole novels stay apart, and `each_file` overrules the guess", async () => {
  const files = {
    "1.txt": NOVEL,
    "2.txt.gz": gzipSync(NOVEL),
    "3.epub": await zipOf(EPUB),
    ...chapterFiles("Ash/Volume 1/", 2),
    ...chapterFiles("Ash/Volume 2/", 2),
  };
  const found = async (content, settings) =>
    (await inspect("novel_text", await zipOf(content), { settings })).novels.map(({ name, chapters }) => [
      name,
      chapters.length,
    ]);
  expect(await found(files)).toEqual([
    ["1.txt", 2],
    ["2.txt.gz", 2],
    ["3.epub", 2],
    ["Ash", 4],
  ]);
  const apart = await found(chapterFiles("", 2), { each_file: "novel" });
  expect(apart.map(([name]) => name)).toEqual(["1.txt", "2.txt"]);
  expect(await found({ "a.txt": NOVEL, "b.txt": NOVEL }, { each_file: "chapter" })).toEqual([["", 2]]);
});

test("each file of records has its own shape, and its name in quarantine", async () => {
  const ratings = "user_id,book_id,rating\n1,1,5\n2,1,9\n2,2,3\n";
  const zip = await zipOf({
    "ratings.csv": ratings,
    "copy.csv": ratings,
    "to_read.csv": "user_id;book_id\n1;2\n",
    "README.md": "About",
  });
  const found = await inspect("goodreads", zip, { partBytes: 8 });
  expect(found.rating_priors).toMatchObject([{ histogram: [0, 0, 1, 0, 1], shelf_funnel: { to_read: 1 } }]);
  expect(found.quarantine_examples[1]).toMatch(/^ratings.csv, line 3/);
});

/** Changes what the zip's directory says of its first file. */
async function patched(offset, value) {
  const zip = await zipOf({ "a.txt": NOVEL }, { zip64: false, dataDescriptor: true });
  zip.writeUInt32LE(value, zip.indexOf("PK\x01\x02") + offset);
  return zip;
}
const renamed = async (name) =>
  Buffer.from(
    (await zipOf({ ["x".repeat(name.length)]: NOVEL }))
      .toString("latin1")
      .replaceAll("x".repeat(name.length), name),
    "latin1",
  );

test.each([
  ["a path above it", () => renamed("a/../../b.txt"), "leaves the archive"],
  ["a path with backslashes", () => renamed("..\\b.txt"), "leaves the archive"],
  ["an absolute path", () => renamed("/b.txt"), "leaves the archive"],
  ["a link", () => zipOf({ "a.txt": "../b" }, { unixMode: 0o120777 }), "is a link"],
  ["too many files", () => zipOf(chapterFiles("", 13)), "may hold at most"],
  ["a vast file", () => patched(24, 2e9), "over 200 times its size"],
  ["a file larger than it says", () => patched(24, 10), "a.txt: the zip's copy of a file cannot be unpacked"],
  ["a wrong checksum", () => patched(16, 1), "a.txt: the zip's copy of a file cannot be unpacked"],
  ["no end", async () => (await zipOf({ "a.txt": NOVEL })).subarray(0, 200), "cut short"],
  ["a password", () => zipOf({ "a.txt": NOVEL }, { password: "x", zipCrypto: true }), "needs a password"],
  [
    "a zip in it",
    async () => zipOf({ "a.zip": await zipOf({ "a.txt": NOVEL }) }),
    "a.zip: a zip inside a zip",
  ],
  ["a PDF in it", () => zipOf({ "a.pdf": "%PDF-1.4" }), "a.pdf: the file is a PDF"],
  ["a workbook's files", () => zipOf({ "[Content_Types].xml": "<Types/>" }), "a workbook"],
  ["nothing", () => zipOf({}), "holds no file"],
])("a zip with %s is refused", async (_, make, message) => {
  expect((await problemOf("novel_text", await make())).message).toContain(message);
});

test("a folder gives its files, and for a novel of several the same zip on any machine", async () => {
  const unpacked = Object.fromEntries(
    Object.entries(EPUB).map(([name, text]) => [`all/b.epub/${name}`, text]),
  );
  const { folder } = writeProject(
    {},
    { "all/a.txt": NOVEL, "all/cover.png": "x", ...chapterFiles("all/Salt/", 3), ...unpacked },
  );
  const inputs = (path, settings) =>
    inputsOf(path, { kind: "novel_text", ...settings }, (pattern) => expandPath(pattern, folder));
  expect((await inputs("all")).map(({ name, pack }) => [name, Boolean(pack)])).toEqual([
    ["Salt", true],
    ["a.txt", false],
    ["b.epub", true],
  ]);
  for (const [only, ...more] of [
    await inputs("all/Salt/"),
    await inputs("all/Salt/*.txt", { each_file: "chapter" }),
  ]) {
    expect([only.name, more]).toEqual(["Salt", []]);
    // A change to this digest would change every pin of a folder.
    expect((await measure(only.pack())).sha256).toBe(
      "1e87ff0bfab4e786b35502ebf1295c79628492ab73e26a0d9e21cd814f586846",
    );
  }
});
