import { renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readRows } from "../../core/release/read/rows.ts";
import { folderUrl } from "../../core/release/read/web-folder.ts";
import { NovelRow } from "../../schemas/novels.ts";
import { RatingPrior } from "../../schemas/priors.ts";
import { publicManifest, readTable } from "../support/builds.ts";
import { tempFolder } from "../support/temp.ts";
import { editFile, editRows, loneCopy, open, reseal, serveFolder, shelf } from "./support.ts";

async function all(rows) {
  const found = [];
  for await (const row of rows) found.push(row);
  return found;
}

test("every form of a name opens the same release", async () => {
  const { store, release } = shelf();
  const { origin } = await serveFolder(join(store, "releases"));
  const link = join(tempFolder(), "link");
  symlinkSync(release, link);
  const names = [
    release,
    `${release}/`,
    join(release, "public_manifest.json"),
    link,
    "tiny@1.0.0",
    "tiny@latest",
    `${origin}/tiny/1.0.0`,
  ];
  for (const name of names) {
    const opened = await open(name, store);
    expect(opened).toMatchObject({ name: "tiny@1.0.0", marksInReach: true, withdrawal: null, partial: null });
    expect(await all(readRows(opened, "novels", NovelRow))).toEqual(readTable(release, "novels"));
  }
});

test("a split gives its own rows, and all those of a table without splits", async () => {
  const release = loneCopy();
  const inTest = readTable(release, "novels").filter(({ split }) => split === "test");
  expect(inTest).not.toEqual([]);
  expect(await all(readRows(await open(release), "novels", NovelRow, "test"))).toEqual(inTest);
  expect(await all(readRows(await open(release), "rating_priors", RatingPrior, "test"))).toHaveLength(1);
});

test("rows that were changed are not given as good", async () => {
  const release = loneCopy();
  editRows(release, "novels", (rows) => (rows[0].title = "x"));
  await expect(all(readRows(await open(release), "novels", NovelRow))).rejects.toThrow(/damaged or changed/);
});

test("a copy in a folder named as a version heeds no index.json but its own data set's", async () => {
  const [parent, entry] = [tempFolder(), publicManifest(loneCopy())];
  renameSync(loneCopy(), join(parent, "1.0.0"));
  const versions = [{ ...entry, withdrawal: { reason: "Asked.", withdrawn_at: "" }, signatures: [] }];
  const withdrawalBy = async (index) => {
    writeFileSync(join(parent, "index.json"), JSON.stringify(index));
    return (await open(join(parent, "1.0.0"))).withdrawal;
  };
  expect(await withdrawalBy({ dataset: "tiny", latest: null, versions })).toMatchObject({ reason: "Asked." });
  expect(await withdrawalBy({ dataset: "other", latest: null, versions })).toBeNull();
  expect(await withdrawalBy(["my own notes"])).toBeNull();
});

describe("refusals", () => {
  test("a folder without its manifest", async () => {
    const { store, release } = shelf();
    rmSync(join(release, "public_manifest.json"));
    await expect(open(release)).rejects.toThrow(/is not a release/);
    await expect(open("tiny@1.0.0", store)).rejects.toThrow(/is not a release/);
    await expect(open("tiny@latest", store)).rejects.toThrow(/holds no version of tiny/);
  });

  test("a later format", async () => {
    const release = loneCopy();
    editFile(join(release, "public_manifest.json"), () => '{"format_version": 2}');
    await expect(open(release)).rejects.toThrow(/format_version 2, and this novel-feedback reads up to 1/);
  });

  test("plain http, unless it is to this machine", () => {
    expect(() => folderUrl("http://example.invalid/tiny/1.0.0")).toThrow(/not an https/);
    expect(folderUrl("https://example.invalid/tiny/1.0.0").href).toBe("https://example.invalid/tiny/1.0.0/");
  });

  test.each([
    "../outside",
    "/absolute",
    "a/../../b",
    "a\\b",
    ".huggingface.yaml",
    "sha256sums",
    "signatures/a",
    "README.md/a",
    "readme.md",
  ])("a manifest that lists %s", async (path) => {
    const release = loneCopy();
    reseal(release, ({ documents }) => documents.push({ ...documents[0], path }));
    await expect(open(release)).rejects.toThrow(/not a valid public manifest/);
  });

  test("a table file that is listed under another split", async () => {
    const release = loneCopy();
    reseal(release, ({ files }) => (files[0].split = "test"));
    await expect(open(release)).rejects.toThrow(/not a valid public manifest/);
  });
});
