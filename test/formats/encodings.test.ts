import { gzipSync } from "node:zlib";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { novelsWithText } from "../../core/sources/ingest/in-process.ts";
import { inspect, problemOf, rawFile, readerOf, sample } from "../sources/support.ts";
import { writeProject } from "../support/builds.ts";
import { cli } from "../support/cli.ts";

const SIMPLIFIED = sample("lantern-zh.txt");
const TRADITIONAL =
  "第一回 渡口\n\n這盞燈已經亮了六十年，她每天都來看。\n\n第二回 來客\n\n那個人說：「我從下游來，我們的燈滅了。」\n";
const WESTERN =
  "CHAPTER I\n\n“The café is shut,” said Zoë—and it’s late.\n\nCHAPTER II\n\nShe paid £5 for the room.\n";

async function textsOf(bytes, settings) {
  for await (const { texts } of novelsWithText(
    rawFile("novel_text", bytes, { settings }),
    readerOf(bytes, 7),
  )) {
    return texts;
  }
}

test.each([
  ["UTF-8 with a mark", SIMPLIFIED, "utf-8", true],
  ["UTF-16LE with a mark", SIMPLIFIED, "utf-16le", true],
  ["UTF-16BE with a mark", SIMPLIFIED, "utf-16be", true],
  ["UTF-16LE with none", SIMPLIFIED, "utf-16le", false],
  ["UTF-16BE with none", WESTERN, "utf-16be", false],
  ["GB18030", SIMPLIFIED, "gb18030", false],
  ["traditional GB18030", TRADITIONAL, "gb18030", false],
  ["Big5", TRADITIONAL, "big5", false],
  ["Windows-1252", WESTERN, "windows-1252", false],
])("%s gives the text that UTF-8 does", async (_, text, encoding, addBOM) => {
  const bytes = iconv.encode(text.replaceAll("\n", "\r\n"), encoding, { addBOM });
  expect(await textsOf(bytes)).toEqual(await textsOf(text));
  expect((await inspect("novel_text", bytes)).layout.encoding).toBe(encoding);
});

test("a guessed encoding is noted, however late its first byte comes", async () => {
  const ascii = `user_id,book_id,rating,note\n${`1,2,3,${"x".repeat(1000)}\n`.repeat(1100)}1,2,3,caf`;
  const found = await inspect("goodreads", Buffer.from(`${ascii}é\n`, "latin1"));
  expect(found.notes).toEqual([expect.stringMatching(`Byte ${ascii.length} is not UTF-8.*windows-1252`)]);
  expect(found.records_kept).toBe(1101);
});

test.each([
  ["windows-1251", "Она стояла у окна и долго смотрела на реку.\n"],
  ["shift_jis", "彼女は窓のそばに立って、長いあいだ川を見ていた。\n"],
  ["euc-jp", "彼女は窓のそばに立って、長いあいだ川を見ていた。\n"],
  ["euc-kr", "그녀는 창가에 서서 오랫동안 강을 바라보았다.\n"],
  ["gb18030", "“It is late,” she said to him.\n"],
  ["macintosh", "“The café is shut,” she said.\n"],
])("text in %s that cannot be told is refused, and the setting settles it", async (encoding, line) => {
  const bytes = iconv.encode(line.repeat(20), encoding);
  expect((await problemOf("novel_text", bytes)).hint).toContain("`encoding`");
  const [chapter] = await textsOf(bytes, { encoding, language: "en" });
  expect(chapter.paragraphs.join("")).toContain(line.trim());
});

test("`build` refuses an encoding that cannot be told, and offers a guess", async () => {
  const russian = iconv.encode("Она стояла у окна и долго смотрела на реку.\n".repeat(20), "windows-1251");
  const { manifest, store } = writeProject({}, { "novels/a.txt": russian });
  const { status, stderr } = await cli(["build", manifest, "--store", store]);
  expect(status).toBe(1);
  expect(stderr).toContain("its encoding cannot be told");
  expect(stderr).toContain("it may be windows-1251");
});

test.each([
  ["UTF-8", WESTERN, 0xe9],
  ["ASCII", "CHAPTER I\n\nIt was late.\n", 0xff],
])("a bad byte in a novel of %s is named, not read as Latin-1", async (_, text, byte) => {
  const bytes = Buffer.concat([Buffer.from(text), Buffer.of(byte), Buffer.from(" and so on.\n")]);
  const { message } = await problemOf("novel_text", bytes);
  expect(message).toContain(
    `invalid UTF-8 at line ${text.split("\n").length}, byte ${Buffer.byteLength(text)}`,
  );
});

test("a bad byte in a file of records costs one record", async () => {
  const before = '{"name":"Café","title":"é"}\n{"name":"';
  const found = await inspect(
    "novelupdates",
    Buffer.concat([Buffer.from(before), Buffer.of(0xe9), Buffer.from('"}\n')]),
  );
  expect(found.trope_priors.map(({ name }) => name)).toEqual(["Café"]);
  expect(found.quarantine_examples[0]).toContain(`line 2, byte ${Buffer.byteLength(before)}: invalid UTF-8`);
});

test("a bad byte early in a gzip of UTF-8 does not make it Windows-1252", async () => {
  const filler = `{"name":"x","title":"${"x".repeat(1000)}"}\n`.repeat(1100);
  const parts = ['{"title":"a","name":"caf', Buffer.of(0xe9), `"}\n${filler}{"name":"Zoë’s","title":"b"}\n`];
  const bytes = gzipSync(Buffer.concat(parts.map((part) => Buffer.from(part))));
  const found = await inspect("novelupdates", bytes);
  expect(found).toMatchObject({ layout: { encoding: "utf-8" }, records_quarantined: 1 });
  expect(found.trope_priors.map(({ name }) => name)).toContain("Zoë’s");
});

test("a gzip whose parts are being stored when its first accent comes is read again", async () => {
  const text = `user_id,book_id,rating,note\n${`1,2,3,${"x".repeat(1000)}\n`.repeat(3300)}1,2,3,café\n`;
  const found = await inspect("goodreads", gzipSync(Buffer.from(text, "latin1")), { partBytes: 1 << 19 });
  expect(found).toMatchObject({ layout: { encoding: "windows-1252" }, records_kept: 3301 });
});

test("a U+FFFD that the text really has is not taken for its bad byte", async () => {
  const { message } = await problemOf(
    "novel_text",
    Buffer.concat([Buffer.from("é\ufffdé\n"), Buffer.of(0xff)]),
  );
  expect(message).toContain("line 2, byte 8");
});

test.each([
  ["cp936", SIMPLIFIED, "gbk"],
  ["latin-1", WESTERN, "windows-1252"],
  ["utf-8-sig", `\ufeff${WESTERN}`, "utf-8"],
])("`encoding` may be %s", async (encoding, text, written) => {
  expect(await textsOf(iconv.encode(text, written), { encoding })).toEqual(await textsOf(text));
});

test("a few Chinese words in a CSV are enough, and damage in Chinese is named by its line", async () => {
  const csv = iconv.encode("user_id,book_id,rating,note\n1,2,3,这本书很好看\n", "gbk");
  expect((await inspect("goodreads", csv)).layout.encoding).toBe("gb18030");
  const cut = Buffer.concat([iconv.encode(SIMPLIFIED, "gbk"), Buffer.of(0xb0, 0x0a)]);
  const line = SIMPLIFIED.split("\n").length;
  expect((await problemOf("novel_text", cut)).message).toBe(`line ${line} is not valid gb18030`);
});

test("UTF-32 is named", async () => {
  const bytes = iconv.encode(WESTERN, "utf-32le", { addBOM: true });
  expect((await problemOf("novel_text", bytes)).message).toContain("UTF-32");
});

test("a wrong or unknown `encoding` is refused", async () => {
  const refusal = async (bytes, encoding) =>
    (await problemOf("novel_text", bytes, { settings: { encoding } })).message;
  expect(await refusal(Buffer.from("one\ntwo \x81\n", "latin1"), "gbk")).toBe("line 2 is not valid gb18030");
  expect(await refusal(`\ufeff${WESTERN}`, "latin-1")).toContain("byte-order mark says utf-8");
  expect(await refusal(WESTERN, "klingon")).toContain("no known encoding");
});
