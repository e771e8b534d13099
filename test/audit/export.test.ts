import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { asyncBufferFromFile, parquetReadObjects } from "hyparquet";
import { expect, test } from "vitest";
import { FolderStore } from "../../core/io/store/folder.ts";
import { exportRelease } from "../../core/release/copy/export.ts";
import { filesUnder, publicManifest, readTable, sampleStore } from "../support/builds.ts";
import { cli, cliJson } from "../support/cli.ts";
import { tempFolder } from "../support/temp.ts";
import { flipByte, loneCopy, open, shelf, snapshot, WITHHELD } from "./support.ts";

function exportedRows(dir, table) {
  const { files } = JSON.parse(readFileSync(join(dir, "export.json"), "utf8"));
  return files
    .filter((file) => file.table === table)
    .flatMap(({ path }) => readFileSync(join(dir, path), "utf8").trimEnd().split("\n").map(JSON.parse));
}

test("JSON lines are the bytes that content_sha256 names, and the licences go with them", async () => {
  const [release, dir] = [loneCopy(), tempFolder()];
  await exportRelease(await open(release), dir, { format: "jsonl" });
  const { "export.json": summary, "LICENSES.md": licenses, ...tables } = snapshot(dir);
  const { files } = publicManifest(release);
  expect(tables).toEqual(
    Object.fromEntries(files.map(({ path, content_sha256 }) => [path.slice(0, -3), content_sha256])),
  );
  expect(licenses).toBe(snapshot(release)["LICENSES.md"]);
});

test("Parquet gives back every row of every table", async () => {
  const [release, dir] = [loneCopy(), tempFolder()];
  const { files } = await cliJson(["export", release, dir, "--format", "parquet"]);
  const plain = (_, value) => (typeof value === "bigint" ? Number(value) : (value ?? null));
  for (const { path, table, split } of files) {
    const rows = await parquetReadObjects({ file: await asyncBufferFromFile(join(dir, path)) });
    expect(JSON.parse(JSON.stringify(rows, plain))).toEqual(
      readTable(release, table).filter((row) => row.split === split),
    );
  }
});

test("a changed table leaves nothing behind, and a used folder is refused", async () => {
  const [release, dir] = [loneCopy(), tempFolder()];
  flipByte(join(release, publicManifest(release).files.at(-1).path), 5);
  await expect(exportRelease(await open(release), dir, { format: "jsonl" })).rejects.toThrow(
    /damaged or changed/,
  );
  expect(filesUnder(dir)).toEqual([]);
  writeFileSync(join(dir, "notes.txt"), "");
  await expect(exportRelease(await open(release), dir, { format: "jsonl" })).rejects.toThrow(/already holds/);
});

test("--with-text rejoins chapters and definitions from the store, and marks the copy", async () => {
  const [{ release }, dir] = [shelf(), tempFolder()];
  expect(JSON.stringify(readTable(release, "chapters"))).not.toContain(WITHHELD);
  expect(await cliJson(["export", release, dir, "--with-text"])).toMatchObject({ with_text: true });
  const chapter = exportedRows(dir, "chapters").find(({ paragraphs }) => paragraphs[4].text === WITHHELD);
  expect(chapter).toMatchObject({ index: 3, title: "CHAPTER 3" });
  expect(exportedRows(dir, "novels").every(({ has_text }) => has_text)).toBe(true);
  expect(exportedRows(dir, "trope_priors").some(({ definition }) => definition)).toBe(true);
  expect(JSON.stringify(exportedRows(dir, "chapters"))).not.toContain("So ended day 30-");
  expect(readFileSync(join(dir, "NOT_FOR_REDISTRIBUTION.md"), "utf8")).toContain("Not for redistribution");
});

test("--with-text takes a file of several novels from a mirror", async () => {
  const [{ store, release }, dir] = [await sampleStore(), tempFolder()];
  rmSync(join(store, "raw"), { recursive: true });
  const missing = await cli(["export", release, dir, "--with-text"]);
  expect(missing).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("webnovelbench_raw.json (sha256"),
  });
  await cliJson(["export", release, dir, "--with-text", "--mirror", "manifests/sample"]);
  const raw = ["raw", "scored"]
    .map((name) => readFileSync(`manifests/sample/webnovelbench_${name}.json`, "utf8"))
    .join("");
  const withheld = new Set(
    readTable(release, "novels").flatMap((novel) => (novel.has_text ? [] : novel.novel_id)),
  );
  const texts = exportedRows(dir, "chapters").flatMap((row) =>
    withheld.has(row.novel_id) ? row.paragraphs : [],
  );
  expect(withheld.size).toBeGreaterThan(1);
  expect(texts.filter(({ text }) => text === "" || !raw.includes(text))).toEqual([]);
});

test("--with-text refuses a raw file that has changed", async () => {
  const { store, release } = shelf();
  flipByte(join(store, "raw/sha256", publicManifest(release).sources[1].files[0].sha256));
  const options = { format: "jsonl", raw: { store: new FolderStore(store) } };
  await expect(exportRelease(await open(release), tempFolder(), options)).rejects.toMatchObject({
    code: "checksum_mismatch",
  });
});
