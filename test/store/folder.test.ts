import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { expect, it } from "vitest";
import { measure } from "../../core/digest.ts";
import { FolderStore } from "../../core/io/store/folder.ts";
import { keys } from "../../core/io/store/layout.ts";
import { parseLocation } from "../../core/io/store/location.ts";
import { listAll } from "../../core/io/store/objects.ts";
import { measureIntoRaw } from "../../core/io/store/raw.ts";
import { tempFolder, tempStore } from "../support/temp.ts";
import { storeSuite } from "./suite.ts";

storeSuite(tempStore);

it("says so when the store is a file", async () => {
  const path = join(tempFolder(), "file");
  writeFileSync(path, "");
  await expect(new FolderStore(path).write("runs/x", "x")).rejects.toMatchObject({ code: "store_failed" });
});

it("stores a large unpinned file under its hash in one pass, and only hashes one that raw/ may have", async () => {
  const store = tempStore();
  const chunks = (fill) => Readable.from([Buffer.alloc(33 << 20, fill)]);
  const first = await measureIntoRaw(store, 33 << 20, chunks(1));
  expect(first).toEqual(await measure(chunks(1)));
  expect(await measure(store.read(keys.raw(first.sha256)))).toEqual(first);
  expect(await measureIntoRaw(store, 33 << 20, chunks(2))).toEqual(await measure(chunks(2)));
  expect(await listAll(store, "")).toHaveLength(1);
});

it("reads a store's address", () => {
  expect(parseLocation("s3://b/a/c/")).toEqual({
    buckets: { raw: "b", work: "b", releases: "b", personal: "b" },
    prefix: "a/c/",
  });
  expect(parseLocation("s3://b").prefix).toBe("");
  for (const bad of ["gs://b", "s3:/b"]) expect(() => parseLocation(bad)).toThrow("is not a store");
});
