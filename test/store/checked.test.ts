import { expect, it } from "vitest";
import { sha256 } from "../../core/digest.ts";
import { headOf } from "../../core/io/formats/chunks.ts";
import { CheckedStore } from "../../core/io/store/checked.ts";
import { keys } from "../../core/io/store/layout.ts";
import { collect } from "../../core/io/store/objects.ts";
import { tempStore } from "../support/temp.ts";

// Several of a folder's chunks, so that a reader can stop before the last byte.
const WRITTEN = `${"a".repeat(3 << 20)}z`;
const CHANGED = WRITTEN.replace("z", "y");
const TAIL = { start: WRITTEN.length - 2, end: WRITTEN.length };

const READS = {
  whole: (store, key) => collect(store.read(key)),
  "its head": (store, key) => headOf(store.read(key), 10).then(() => store.settle()),
  "a recorded range": (store, key) =>
    collect(store.expect({ key, ...TAIL, sha256: sha256("az") }).read(key, TAIL)),
  "any other range": (store, key) =>
    collect(store.read(key, { start: 1, end: 5 })).then(() => store.settle()),
};

async function holding(key, text) {
  const store = tempStore();
  if (text) await store.write(key, text);
  return new CheckedStore(store).expect({ deep: [{ key: "derived/a", sha256: sha256(WRITTEN) }] });
}

it.each(Object.entries(READS))("notices a changed byte of an object read as %s", async (_, read) => {
  for (const [key, code] of [
    [keys.raw(sha256(WRITTEN)), "checksum_mismatch"],
    ["derived/a", "cache_changed"],
  ]) {
    await read(await holding(key, WRITTEN), key);
    await expect(read(await holding(key, CHANGED), key)).rejects.toMatchObject({ code });
  }
});

it("blames changed bytes for a reader's failure, and only those", async () => {
  const failOn = (store) =>
    store.settleOnFailure(async () => JSON.parse(await headOf(store.read("derived/a"), 10)));
  await expect(failOn(await holding("derived/a", WRITTEN))).rejects.toThrow(SyntaxError);
  await expect(failOn(await holding("derived/a", CHANGED))).rejects.toThrow(
    "has changed since it was written",
  );
});

it("takes a result that has gone for a changed one, and gives none whose digest it was not told", async () => {
  const store = await holding("derived/b", "b");
  await expect(collect(store.read("derived/a"))).rejects.toMatchObject({ code: "cache_changed" });
  await expect(collect(store.read("derived/b"))).rejects.toThrow("read without its digest");
});
