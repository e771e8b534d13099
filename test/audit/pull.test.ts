import { existsSync, mkdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { pullRelease } from "../../core/release/copy/pull.ts";
import { unfinishedPath } from "../../core/release/copy/pull-file.ts";
import { readRows } from "../../core/release/read/rows.ts";
import { NovelRow } from "../../schemas/novels.ts";
import { filesUnder } from "../support/builds.ts";
import { cli } from "../support/cli.ts";
import { tempFolder } from "../support/temp.ts";
import {
  editFile,
  findingsOf,
  flipByte,
  loneCopy,
  open,
  reseal,
  serveFolder,
  shelf,
  snapshot,
} from "./support.ts";

const CHAPTERS = "data/chapters/train-00000.jsonl.gz";

async function pull(reference, dir, choice) {
  return pullRelease(await open(reference), dir, choice);
}

test("a whole copy is the release byte for byte, and a second pull mends it", async () => {
  const [release, copy] = [loneCopy(), join(tempFolder(), "new/copy")];
  const { files } = await pull(release, copy);
  expect(snapshot(copy)).toEqual(snapshot(release));
  flipByte(join(copy, CHAPTERS));
  expect(await pull(release, copy)).toMatchObject({ partial: null, files_kept: files - 2 });
  expect(snapshot(copy)).toEqual(snapshot(release));
});

test.each([true, false])(
  "a cut pull is no release, and goes on where it stopped (ranges: %s)",
  async (ranges) => {
    const [release, copy] = [loneCopy(), tempFolder()];
    const faults = [{ cutAt: 700 }, 400];
    const server = await serveFolder(release, (path) =>
      path === `/${CHAPTERS}` ? (faults.shift() ?? { ranges }) : undefined,
    );
    await expect(pull(server.origin, copy)).rejects.toThrow(/HTTP 400/);
    await expect(open(copy)).rejects.toThrow(/is not a release/);
    expect(statSync(unfinishedPath(copy, CHAPTERS)).size).toBe(700);

    server.requests.length = 0;
    await pull(server.origin, copy);
    expect(server.requests.find(({ url }) => url === `/${CHAPTERS}`).headers.range).toBe("bytes=700-");
    expect(server.requests.map(({ url }) => url)).not.toContain("/README.md");
    expect(snapshot(copy)).toEqual(snapshot(release));
  },
);

test("a spoilt unfinished file is fetched afresh", async () => {
  const [release, copy] = [loneCopy(), tempFolder()];
  mkdirSync(join(copy, ".pulling"));
  writeFileSync(unfinishedPath(copy, CHAPTERS), "not its first bytes");
  await pull(release, copy);
  expect(snapshot(copy)).toEqual(snapshot(release));
});

describe("a partial copy", () => {
  test("has the chosen split, the tables without splits, and card settings for only those", async () => {
    const [release, copy] = [loneCopy(), tempFolder()];
    expect((await cli(["pull", release, copy, "--split", "test"])).status).toBe(0);
    const { configs } = parse(readFileSync(join(copy, ".huggingface.yaml"), "utf8"));
    const declared = configs.flatMap(({ data_files }) =>
      data_files.map(({ path }) => path.replace("*", "00000")),
    );
    expect(declared.sort()).toEqual(filesUnder(copy).filter((path) => path.endsWith(".gz")));
    expect(declared.filter((path) => !path.includes("/test-"))).toEqual([
      "data/rating_priors/train-00000.jsonl.gz",
      "data/trope_priors/train-00000.jsonl.gz",
    ]);
    const { status, stdout } = await cli(["verify", copy]);
    expect(stdout).toMatch(/This partial copy of tiny@1.0.0 is intact, but it is not the whole release/);
    expect(status).toBe(0);
    await expect(readRows(await open(copy), "novels", NovelRow).next()).rejects.toThrow(
      /without the train split/,
    );
  });

  test("grows with each pull, until it is whole and has no mark", async () => {
    const [release, copy] = [loneCopy(), tempFolder()];
    await pull(release, copy, { tables: ["state_updates"], splits: ["train"] });
    expect(await findingsOf(copy)).toEqual({});
    const { partial } = await pull(release, copy, { tables: ["novels"], splits: ["test"] });
    expect(partial).toEqual({ novels: ["test"], state_updates: ["train"] });
    expect(await findingsOf(copy)).toEqual({});
    await pull(release, copy);
    expect(snapshot(copy)).toEqual(snapshot(release));
  });

  test("fails for a file that it should hold, or for settings that lead elsewhere", async () => {
    const copy = tempFolder();
    await pull(loneCopy(), copy, { tables: ["chapters"] });
    rmSync(join(copy, CHAPTERS));
    editFile(join(copy, ".huggingface.yaml"), (text) => text.replace("train-*", "test-*"));
    expect((await findingsOf(copy)).files).toMatch(
      /train-00000.jsonl.gz is missing\n.huggingface.yaml is not what pull writes/,
    );
  });

  test("its mark hides no change in a whole copy, and means nothing in a store", async () => {
    const [{ release }, whole, partial] = [shelf(), loneCopy(), tempFolder()];
    await pull(release, partial, { tables: ["novels"] });
    for (const folder of [whole, release]) {
      for (const name of ["PARTIAL.json", ".huggingface.yaml"])
        writeFileSync(join(folder, name), readFileSync(join(partial, name)));
    }
    flipByte(join(whole, CHAPTERS));
    expect((await findingsOf(whole)).files).toContain(`${CHAPTERS} is there, though PARTIAL.json says`);
    rmSync(join(release, CHAPTERS));
    expect((await findingsOf(release)).files).toMatch(/is missing[\s\S]*PARTIAL.json is extra/);
  });
});

describe("refusals", () => {
  test.each([CHAPTERS, "SHA256SUMS"])("a changed %s never gets its name", async (path) => {
    const [release, copy] = [loneCopy(), tempFolder()];
    flipByte(join(release, path));
    await expect(pull(release, copy)).rejects.toThrow(/damaged or changed: expected sha256/);
    expect([path, "public_manifest.json"].filter((name) => existsSync(join(copy, name)))).toEqual([]);
  });

  test("a manifest whose paths leave the folder", async () => {
    const [release, parent] = [loneCopy(), tempFolder()];
    writeFileSync(join(release, "../escaped"), readFileSync(join(release, "LICENSES.md")));
    reseal(release, ({ documents }) => (documents[0].path = "../escaped"));
    const { status, stderr } = await cli(["pull", release, join(parent, "copy")]);
    expect(stderr).toContain('stays inside the release, found "../escaped"');
    expect(status).toBe(1);
    expect(filesUnder(parent)).toEqual([]);
  });

  test("a folder that holds something else", async () => {
    const [release, other, notes, linked] = [loneCopy(), loneCopy(), tempFolder(), tempFolder()];
    reseal(other, (manifest) => manifest.parameters.seed++);
    writeFileSync(join(notes, "README.md"), "mine");
    symlinkSync(notes, join(linked, "data"));
    await expect(pull(release, other)).rejects.toThrow(/a release other than/);
    await expect(pull(release, notes)).rejects.toThrow(/other files, such as README.md/);
    await expect(pull(release, linked)).rejects.toThrow(/a link/);
    await expect(pull(release, join(release, "inner"))).rejects.toThrow(/part of the release itself/);
    expect(filesUnder(notes)).toEqual(["README.md"]);
  });

  test("a table or split that the release lacks", async () => {
    const release = loneCopy();
    await expect(pull(release, tempFolder(), { tables: ["novel"] })).rejects.toThrow(/no table "novel"/);
    await expect(pull(release, tempFolder(), { splits: ["dev"] })).rejects.toThrow(/no split "dev"/);
  });
});
