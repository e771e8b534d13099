import { randomBytes } from "node:crypto";
import { beforeEach, expect, it } from "vitest";
import { measure, sha256 } from "../../core/digest.ts";
import { keys } from "../../core/io/store/layout.ts";
import { collect, inParallel, listAll } from "../../core/io/store/objects.ts";
import { putRaw } from "../../core/io/store/raw.ts";

/** Over two parts of a multipart upload. */
const LARGE = randomBytes(35 << 20);

async function* pieces(bytes, { size = 3 << 20, thenThrow } = {}) {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
  if (thenThrow) throw thenThrow;
}

/** What every store must do. `open` gives an empty one. */
export function storeSuite(open) {
  let store = null;
  beforeEach(async () => {
    store = await open();
  });
  const text = async (key, range) => (await collect(store.read(key, range))).toString();
  const listed = async (prefix) => (await listAll(store, prefix)).map(({ key }) => key).sort();

  it("reads back what was written, whole and by range", async () => {
    await store.write("runs/a/第一 回+%.txt", "0123456789");
    expect(await text("runs/a/第一 回+%.txt")).toBe("0123456789");
    expect(await store.size("runs/a/第一 回+%.txt")).toBe(10);
    const ranges = [
      [2, 5],
      [4, 4],
      [8, 99],
      [10, 12],
    ].map(([start, end]) => ({ start, end }));
    expect(await inParallel(ranges, (range) => text("runs/a/第一 回+%.txt", range))).toEqual([
      "234",
      "",
      "89",
      "",
    ]);
  });

  it("holds an empty object", async () => {
    await store.write("runs/empty", pieces(Buffer.alloc(0)));
    expect(await store.size("runs/empty")).toBe(0);
    expect(await text("runs/empty")).toBe("");
  });

  it("tells a missing object from an empty one, and from a folder", async () => {
    await store.write("runs/folder/file", "x");
    for (const key of ["runs/missing", "runs/folder"]) {
      expect(await store.size(key)).toBeUndefined();
      await expect(text(key)).rejects.toMatchObject({ code: "not_found" });
    }
  });

  it("streams a large object", async () => {
    await store.write("processed/large", pieces(LARGE));
    expect(await measure(store.read("processed/large"))).toEqual({
      sha256: sha256(LARGE),
      bytes: LARGE.length,
    });
  });

  it.each([
    ["small", Buffer.from("small")],
    ["large", LARGE],
  ])("keeps the old object when a %s body fails", async (_, bytes) => {
    await store.write("processed/x", "old");
    const thenThrow = new Error("the source broke");
    await expect(store.write("processed/x", pieces(bytes, { thenThrow }))).rejects.toBe(thenThrow);
    expect(await text("processed/x")).toBe("old");
    expect(await listed("")).toEqual(["processed/x"]);
  });

  it("replaces work, but never a raw file or a release", async () => {
    const outcome = async (key, options) => [
      await store.write(key, "first", options),
      await store.write(key, "second", options),
      await text(key),
    ];
    expect(await outcome("derived/x")).toEqual([true, true, "second"]);
    expect(await outcome(keys.index("set"))).toEqual([true, true, "second"]);
    expect(await outcome("runs/once", { once: true })).toEqual([true, false, "first"]);
    expect(await outcome("raw/sha256/x")).toEqual([true, false, "first"]);
    expect(await outcome("releases/set/1.0.0/index.json")).toEqual([true, false, "first"]);
    expect(await store.write("raw/sha256/x", pieces(LARGE))).toBe(false);
    expect(await text("raw/sha256/x")).toBe("first");
  });

  it("lets exactly one of many racing writers claim a key", async () => {
    const won = await Promise.all(
      [...Array(12).keys()].map((n) => store.write(keys.claim("set", "1.0.0"), `${n}`)),
    );
    expect(won.filter(Boolean)).toHaveLength(1);
    expect(await text(keys.claim("set", "1.0.0"))).toBe(`${won.indexOf(true)}`);
  });

  it("lists a prefix, past one page, and the folders under it", async () => {
    const many = [...Array(1005).keys()].map((n) => `runs/a/${n % 2}/${n}`);
    await inParallel([...many, "runs/ab/other", "runs/a/file"], (key) => store.write(key, "xy"));
    expect(await listed("runs/a/")).toEqual([...many, "runs/a/file"].sort());
    expect((await store.folders("runs/a/")).sort()).toEqual(["0", "1"]);
    expect(await listAll(store, "runs/ab/")).toEqual([
      { key: "runs/ab/other", bytes: 2, modified: expect.any(Date) },
    ]);
    expect([await listed("derived/"), await store.folders("derived/")]).toEqual([[], []]);
  });

  it("removes work, and refuses to remove what is permanent", async () => {
    await store.write("derived/a/b/c", "x");
    await store.remove("derived/a/b/c");
    await store.remove("derived/a/b/c");
    expect(await store.folders("derived/a/")).toEqual([]);
    for (const key of ["raw/sha256/x", "quarantine/x/y", "releases/set/1.0.0/x"]) {
      await store.write(key, "kept");
      await expect(store.remove(key)).rejects.toMatchObject({ code: "refused_by_policy" });
      expect(await text(key)).toBe("kept");
    }
  });

  it.each(["../x", "runs/../raw/x", "/x", "runs//x", "runs\\x"])("refuses the key %s", async (key) => {
    await expect(store.write(key, "x")).rejects.toMatchObject({ code: "bad_call" });
  });

  it.each([
    ["small", Buffer.from("small")],
    ["large", LARGE],
  ])("takes a %s raw file only if its digest matches", async (_, bytes) => {
    const wrong = sha256("something else");
    await expect(putRaw(store, { sha256: wrong }, pieces(bytes))).rejects.toThrow(
      `expected sha256 ${wrong}, found ${sha256(bytes)}`,
    );
    await expect(putRaw(store, { sha256: sha256(bytes), bytes: 1 }, pieces(bytes))).rejects.toThrow(
      "size mismatch",
    );
    expect(await listed("")).toEqual([]);
    await putRaw(store, { sha256: sha256(bytes) }, pieces(bytes));
    expect(await listed("")).toEqual([keys.raw(sha256(bytes))]);
  });

  it("is not worn out by reads that are left unfinished", async () => {
    await store.write("processed/x", LARGE.subarray(0, 3 << 20));
    let started = 0;
    for (let i = 0; i < 60; i++) {
      for await (const _ of store.read("processed/x")) {
        started++;
        break;
      }
    }
    expect(started).toBe(60);
  });
}
