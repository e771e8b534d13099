import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { keys } from "../../core/io/store/layout.ts";
import { collect, linesOf } from "../../core/io/store/objects.ts";
import { ingestFile, inWorkspace } from "../../core/sources/ingest/in-process.ts";
import { Paused } from "../../core/sources/ingest/parts.ts";
import { splitFile } from "../../core/sources/ingest/split.ts";
import { ParseResult, SplitResult } from "../../core/sources/parsed.ts";
import { altered } from "../support/alter.ts";
import { tempStore } from "../support/temp.ts";
import { sample, storeRaw } from "./support.ts";

const RATINGS = sample("goodreads_ratings.csv");

function split(store, file, options) {
  return inWorkspace(store, "processed/split/a/", (workspace) =>
    splitFile(file, workspace, { partBytes: 2000, ...options }),
  );
}

test("a plain file is cut into ranges of itself that cover every record", async () => {
  const store = tempStore();
  const file = await storeRaw(store, "goodreads", RATINGS);
  const { parts } = SplitResult.parse(await split(store, file));
  expect(parts.length).toBeGreaterThan(2);
  expect(new Set(parts.map(({ key }) => key))).toEqual(new Set([keys.raw(file.sha256)]));
  expect(parts.map(({ start, end }) => RATINGS.slice(start, end)).join("")).toBe(RATINGS.replace(/.*\n/, ""));
  for (const { line, byte } of parts) expect(RATINGS.slice(0, byte).split("\n")).toHaveLength(line);
});

test("a gzip's split that is always short of time still ends, with the same parts", async () => {
  const [store, unhurried] = [tempStore(), tempStore()];
  const [file] = await Promise.all(
    [store, unhurried].map((each) => storeRaw(each, "goodreads", gzipSync(RATINGS))),
  );
  const expected = await split(unhurried, file);
  for (let call = 1; call < expected.parts.length; call++) {
    await expect(split(store, file, { shouldPause: () => true })).rejects.toBeInstanceOf(Paused);
  }
  expect(await split(store, file, { shouldPause: () => true })).toEqual(expected);
  const [{ key: first }] = expected.parts;
  await store.write(first, altered(await collect(store.read(first))));
  expect(await split(store, file)).toEqual(expected);
  const stored = await Promise.all(expected.parts.map(({ key }) => collect(store.read(key))));
  expect(stored.join("")).toBe(RATINGS.replace(/.*\n/, ""));
});

test("quarantine keeps each bad record with its place in the whole file", async () => {
  const store = tempStore();
  const content = Buffer.from(`${RATINGS}1,2,9\n1,\xff,3\n1,2,3\n`, "latin1");
  const file = await storeRaw(store, "goodreads", content);
  const { results } = await ingestFile(store, file, { partBytes: 2000 });
  expect(results[0].quarantine).toBeNull();
  const last = ParseResult.parse(results.at(-1));
  expect(last.records_in).toBe(last.records_kept + 2);
  expect(last.quarantine.key).toMatch(`quarantine/${file.sha256}/`);

  const kept = [];
  for await (const line of linesOf(store.read(last.quarantine.key))) kept.push(JSON.parse(line));
  const line = RATINGS.split("\n").length;
  expect(kept).toEqual([
    { line, byte: RATINGS.length, reason: "rating is not a whole number from 0 to 5", record: "1,2,9\n" },
    {
      line: line + 1,
      byte: RATINGS.length + 8,
      reason: expect.stringContaining("invalid UTF-8"),
      record_base64: btoa("1,\xff,3\n"),
    },
  ]);
});
