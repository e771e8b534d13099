import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { MAX_RECORD_BYTES, MIB } from "../../core/io/formats/limits.ts";
import { inspect, problemOf, sample } from "../sources/support.ts";

const RATINGS = sample("goodreads_ratings.csv");
const GZIP = gzipSync(RATINGS);
const flipped = (bytes, at) => bytes.map((byte, i) => (i === at ? ~byte : byte));

test.each([
  ["an empty file", "", "the file is empty"],
  ["an HTML page", "\n<!DOCTYPE html>\n<html><body>Sign in</body></html>", "an HTML or XML page"],
  ["a gzipped HTML page", gzipSync("<html lang=en>"), "an HTML or XML page"],
  [
    "an LFS pointer",
    "version https://git-lfs.github.com/spec/v1\noid sha256:ab\nsize 1\n",
    "a Git LFS pointer",
  ],
  ["a workbook", "PK\x03\x04\x14\x00", "a workbook"],
  ["binary data", Buffer.from([1, 0, 0, 0, 2, 0, 0, 0, 3, 0, 0, 0]), "not text"],
  ["a cut gzip", GZIP.subarray(0, 900), "cut short: it ends at byte 900"],
  ["a gzip with a wrong checksum", flipped(GZIP, GZIP.length - 6), "is damaged"],
  [
    "a gzip with data after its padding",
    Buffer.concat([GZIP, Buffer.alloc(9), GZIP]),
    `ends at byte ${GZIP.length}`,
  ],
])("%s is named as such, whatever the kind", async (_, content, message) => {
  for (const kind of ["goodreads", "novel_text"]) {
    expect(await problemOf(kind, content)).toMatchObject({
      code: "bad_input",
      message: expect.stringContaining(message),
    });
  }
});

test("every member of a gzip is read, and zeros after the last are padding", async () => {
  const members = [RATINGS.slice(0, 1001), "", RATINGS.slice(1001)].map((text) => gzipSync(text));
  const found = await inspect("goodreads", Buffer.concat([...members, Buffer.alloc(5000)]), {
    chunkBytes: members[0].length,
  });
  expect(found.rating_priors).toEqual((await inspect("goodreads", RATINGS)).rating_priors);
});

test.each([
  ['[{"novel":"a"},\n{"novel":"b', "cut short.* at line 2, byte 16"],
  ['[{"novel":"a"},\n', "cut short"],
  ['[{"novel":"a"},', "cut short"],
  ['[{"novel":"a"}', "cut short"],
  ['[{"novel":"a"}]\n[{"novel":"b"}]', "after the end of the JSON array at line 2, byte 16"],
  ['[{"novel":"a"}},{"novel":"b"}]', "closes nothing at line 1, byte 14"],
  ["[]", "no usable record"],
])("the array %j is refused", async (content, message) => {
  expect((await problemOf("webnovelbench", content)).message).toMatch(new RegExp(message));
});

test("deep nesting stops an array, and costs JSON lines one record", async () => {
  const deep = `{"novel":"b","x":${"[".repeat(100_000)}${"]".repeat(100_000)}}`;
  expect(await problemOf("webnovelbench", `[${deep}]`)).toMatchObject({ code: "limit_exceeded", line: 1 });
  const found = await inspect("webnovelbench", `{"novel":"a"}\n${deep}\n`);
  expect(found.quarantine_reasons).toEqual({ "JSON nested over 64 deep": 1 });
});

test("a record over the limit is refused with its line", async () => {
  const content = Buffer.concat([Buffer.from(RATINGS), Buffer.alloc(MAX_RECORD_BYTES + 1, "x")]);
  expect(await problemOf("goodreads", content)).toMatchObject({
    code: "limit_exceeded",
    line: RATINGS.split("\n").length,
  });
});

test("a gzip bomb is refused long before its end", async () => {
  const member = gzipSync(Buffer.alloc(MIB, `1,2,3${" ".repeat(1018)}\n`));
  const bomb = Buffer.concat([GZIP, ...Array(2000).fill(member)]);
  expect((await problemOf("goodreads", bomb)).message).toContain("inflates to over 200 times");
});

test.each([" ", "1", '"', '"x', "\\", ","])(
  "a long run of %j in a value takes no quadratic time",
  async (unit) => {
    const run = `${unit.repeat(300_000)}x`;
    const ratings = await inspect(
      "goodreads",
      `user_id,book_id,rating,review_text\n1,2,3,\n1,2,"${run}",\n1,2,3,"${run}"\n`,
    );
    const novels = await inspect(
      "novelupdates",
      `{"tags":[],"genres":[]}\n{"tags":"['${run}]","genres":[]}\n`,
    );
    expect([ratings.records_in, novels.records_in]).toEqual([3, 2]);
  },
);
