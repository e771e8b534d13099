import { Readable } from "node:stream";
import { expect, test } from "vitest";
import { countLineFeeds } from "../../core/io/formats/count-lines.ts";
import { tapped } from "../../core/io/formats/tap.ts";
import { keys } from "../../core/io/store/layout.ts";
import { collect } from "../../core/io/store/objects.ts";
import { Workspace } from "../../core/io/store/workspace.ts";
import { loadManifest } from "../../core/manifest/load.ts";
import { findFinished, taskKey } from "../../core/runs/cache.ts";
import { findFiles } from "../../core/runs/request.ts";
import { identityOfTask } from "../../core/runs/task-list.ts";
import { splitFile } from "../../core/sources/ingest/split.ts";
import { SPLIT } from "../../core/stages/split/stage.ts";
import { source, writeProject } from "../support/builds.ts";
import { tempStore } from "../support/temp.ts";

const CODE = { version: "", functions: { split: "this" } };

/** Stores a large CSV that ends with `end`, and gives its split task's input and cached result. */
async function stored(end) {
  const text = Buffer.concat([
    Buffer.from("user_id,book_id,rating\n"),
    Buffer.alloc(33 << 20, "11,22,3\n"),
    end,
  ]);
  const sources = [source("ratings", [{ path: "ratings.csv" }], { kind: "goodreads" })];
  const loaded = await loadManifest(writeProject({ sources }, { "ratings.csv": text }).manifest);
  const store = tempStore();
  const { found } = await findFiles(loaded, store, undefined, true, CODE);
  const request = { manifest: loaded.manifest, files: found.map(({ file }) => file) };
  const [task] = await SPLIT.plan({ request, records: async () => [{ result: { bytes: text.length } }] });
  expect(await store.size(keys.raw(task.input.sha256))).toBe(text.length);
  const marker = await findFinished(
    store,
    keys.task(SPLIT, taskKey(SPLIT, CODE, identityOfTask(task))),
    false,
  );
  return { store, file: task.input, result: marker?.result };
}

test("a large plain file is split as it is stored, just as its task would", async () => {
  const { store, file, result } = await stored(Buffer.from("1,2,5"));
  expect(result).toEqual(await splitFile(file, new Workspace(store, "processed/")));
});

test("one that turns out not to be UTF-8 is stored, and left to its task", async () => {
  expect((await stored(Buffer.from("café,2,5\n", "latin1"))).result).toBeUndefined();
});

test("a look that reads too much twice gives nothing, even if it hides that", async () => {
  const { chunks, seen } = tapped(
    Readable.from([1, 2, 3].map((fill) => Buffer.alloc(3 << 20, fill))),
    async (read) => {
      await collect(read());
      return collect(read()).catch(() => "hidden");
    },
  );
  expect((await collect(chunks)).length).toBe(9 << 20);
  expect(await seen).toBeUndefined();
});

test("short lines are counted wherever the bytes start and end", () => {
  const all = Buffer.alloc(2000, "ab\n\nÊ\n\v\t\n");
  for (const start of [0, 1, 2, 3]) {
    for (const end of [5, 1997, 1998, 1999, 2000]) {
      const bytes = all.subarray(start, end);
      expect(countLineFeeds(bytes)).toBe(bytes.filter((byte) => byte === 0x0a).length);
    }
  }
});
