import {
  appendFileSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gunzipSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { onThreads } from "../../api/checker/threads.ts";
import { FolderStore } from "../../core/io/store/folder.ts";
import { filesUnder, publicManifest, readTable, sampleStore } from "../support/builds.ts";
import { cli } from "../support/cli.ts";
import { tempFolder } from "../support/temp.ts";
import {
  editFile,
  editRows,
  findingsOf,
  flipByte,
  loneCopy,
  reseal,
  serveFolder,
  shelf,
  snapshot,
} from "./support.ts";

const CHAPTERS = "data/chapters/train-00000.jsonl.gz";
const LONG_TEXT = readFileSync("manifests/sample/moby-dick.txt", "utf8").slice(0, 9000);
const SAMPLE_NOVELS = "data/sample_complete_novels.json";

test("the sample passes, and nothing in its store changes", async () => {
  const { store, release } = await sampleStore();
  const before = snapshot(store);
  const { status, stdout } = await cli(["verify", release, "--raw"]);
  expect(stdout).toMatch(/ok +raw[\s\S]*sample@1.0.0 is whole and intact/);
  expect(status).toBe(0);
  expect(snapshot(store)).toEqual(before);
});

test("a release passes over HTTP, and a file that the server lacks is missing", async () => {
  const release = loneCopy();
  const { origin } = await serveFolder(release);
  expect(await findingsOf(origin)).toEqual({});
  rmSync(join(release, CHAPTERS));
  expect(await findingsOf(origin)).toEqual({
    files: `${CHAPTERS} is missing`,
    digests: expect.stringContaining("cannot be recomputed"),
  });
});

test("one changed byte in any kind of file fails it", async () => {
  const release = loneCopy();
  const paths = filesUnder(release).filter(
    (path) => !/^schemas\/[^n]|^data\/[^n].*\.gz$|\/(test|validation)-/.test(path),
  );
  for (const path of paths) {
    flipByte(join(release, path));
    const found = await findingsOf(release).catch((error) => ({ manifest: error.message }));
    expect(Object.values(found).join("\n"), path).toContain(path);
    flipByte(join(release, path));
  }
});

test("the command names every finding, caps a long list and exits 1", async () => {
  const release = loneCopy();
  flipByte(join(release, "README.md"));
  rmSync(join(release, "quality.json"));
  for (let i = 0; i < 30; i++) writeFileSync(join(release, `zz:${i}\u001b[2J`), "");
  const { status, stdout } = await cli(["verify", release]);
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /README.md has changed[\s\S]*quality.json is missing[\s\S]*is extra[\s\S]*and 12 more/,
  );
  expect(stdout).toContain("FAILED: files (32)");
  expect(stdout).not.toContain("\u001b");
});

test("threads find the same as one does, also between batches and files", async () => {
  const { release } = await sampleStore();
  const checkerFor = () => onThreads(3, pathToFileURL("dist/cli/checker.js"));
  expect(await findingsOf(release, { checkerFor })).toEqual({});
  editRows(release, "trajectories", (rows) => rows.push(rows[0], "no row"));
  editRows(
    release,
    "observations",
    (rows) => rows.at(-1).events[0].observed_feedback.implicit.dwell_time_sec++,
  );
  editRows(release, "single_updates", (rows) => Object.assign(rows[0], { example_id: "t_none_1" }));
  const found = await findingsOf(release, { checkerFor });
  expect(found).toEqual(await findingsOf(release));
  expect(found.schemas).toContain("trajectories");
  for (const fault of ["twice", "differs from trajectory", "t_none_1 is not in state_updates"])
    expect(found.references).toContain(fault);
  const broken = () => onThreads(2, pathToFileURL("dist/cli/none.js"));
  await expect(findingsOf(release, { checkerFor: broken })).rejects.toThrow("none.js");
});

test.each([
  [(text) => text.replace("{", '{"events":[{"hidden_utility":1}],'), ":1: it has a key twice"],
  [(text) => text.replace('"user_id":"', '"user_id":"\xff'), ":1: it is not UTF-8"],
  [(text) => text.slice(0, -1), "it does not end in a line break"],
])("a row that another parser would read otherwise is a finding (%#)", async (edit, finding) => {
  const release = loneCopy();
  const path = join(release, "data/observations/train-00000.jsonl.gz");
  writeFileSync(
    path,
    gzipSync(Buffer.from(edit(gunzipSync(readFileSync(path)).toString("latin1")), "latin1")),
  );
  reseal(release);
  expect(await findingsOf(release)).toEqual({ schemas: expect.stringContaining(finding) });
});

test("a manifest that does not open is a finding too", async () => {
  const release = loneCopy();
  truncateSync(join(release, "public_manifest.json"), 100);
  const { status, stdout } = await cli(["verify", release, "--json"]);
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({ ok: false });
  expect(JSON.parse(stdout).checks[0]).toMatchObject({ name: "manifest", status: "fail" });
});

describe("damage to files", () => {
  const linkTo = (path) => {
    const outside = join(tempFolder(), "moved");
    renameSync(path, outside);
    symlinkSync(outside, path);
  };
  test.each([
    ["a table cut short", (at) => truncateSync(at(CHAPTERS), 300), "files", /has changed/],
    ["an emptied table", (at) => truncateSync(at(CHAPTERS), 0), "files", /has changed/],
    [
      "zeros after a table",
      (at) => appendFileSync(at(CHAPTERS), Buffer.alloc(3 << 20)),
      "files",
      /has changed/,
    ],
    ["a gzip header's time", (at) => flipByte(at(CHAPTERS), 5), "files", /has changed/],
    ["a link to equal bytes", (at) => linkTo(at(CHAPTERS)), "files", /symbolic link/],
    [
      "a link to an equal folder",
      (at) => linkTo(at("data/novels")),
      "files",
      /data\/novels is a symbolic link/,
    ],
    ["no SHA256SUMS", (at) => rmSync(at("SHA256SUMS")), "checksums", /is missing/],
    [
      "a line less in it",
      (at) => editFile(at("SHA256SUMS"), (text) => text.replace(/.*\n/, "")),
      "checksums",
      /no line for/,
    ],
    [
      "a space in the manifest",
      (at) => appendFileSync(at("public_manifest.json"), " "),
      "checksums",
      /gives public_manifest.json/,
    ],
    [
      "another licence in the manifest",
      (at) => editFile(at("public_manifest.json"), (text) => text.replace("CC-BY-NC-4.0", "CC0-1.0")),
      "digests",
      /release_digest/,
    ],
    [
      "another licence in the provenance",
      (at) => editFile(at("provenance.json"), (text) => text.replace("CC-BY-NC-4.0", "MIT")),
      "provenance",
      /withheld.txt.*"MIT"/,
    ],
  ])("%s", async (_, damage, check, finding) => {
    const release = loneCopy();
    damage((path) => join(release, path));
    expect((await findingsOf(release))[check]).toMatch(finding);
  });
});

describe("changes whose checksums were rewritten to match", () => {
  const first = (table, edit) => (release) => editRows(release, table, (rows) => edit(rows[0], rows));
  const withheld = (edit) => (release) => {
    const { novel_id } = readTable(release, "novels").find(({ has_text }) => !has_text);
    editRows(release, "chapters", (rows) => rows.filter((row) => row.novel_id === novel_id).forEach(edit));
  };
  test.each([
    [
      "a dropped row",
      first("chapters", (_, rows) => rows.pop()),
      "counts",
      /the rows of[\s\S]*chapter_count of/,
    ],
    [
      "hidden state in an observation",
      first("observations", (row) => (row.hidden_utility = 1)),
      "schemas",
      /:1: .*hidden_utility/,
    ],
    ["a repeated row", first("novels", (row, rows) => rows.push(row)), "references", /twice/],
    [
      "another raw file",
      first("novels", (row) => (row.source_ref.sha256 = "0".repeat(64))),
      "references",
      /has no file/,
    ],
    [
      "a chapter that does not exist",
      first("trajectories", (row) => (row.events[0].chapter_id = "x")),
      "references",
      /x is not in chapters/,
    ],
    [
      "a paragraph that does not exist",
      first("trajectories", (row) => (row.events[0].paragraph_refs = ["ch01_p999"])),
      "references",
      /no paragraph/,
    ],
    [
      "an example of no trajectory",
      first("state_updates", (row) => (row.trajectory_id = "x")),
      "references",
      /x is not in trajectories/,
    ],
    [
      "an observation that differs",
      first("observations", (row) => row.events[0].observed_feedback.implicit.dwell_time_sec++),
      "references",
      /differs from trajectory/,
    ],
    ["a work in two splits", first("novels", (row) => (row.work_id = "wk_1")), "splits", /belongs in/],
    [
      "one text in two splits",
      (release) => editRows(release, "chapters", (rows) => (rows[0].paragraphs[0].text = LONG_TEXT)),
      "splits",
      /shares its text with/,
    ],
    ["withheld text", withheld((row) => (row.paragraphs[1].text = "x")), "licences", /holds text/],
    ["a withheld heading", withheld((row) => (row.title = "x")), "licences", /holds text/],
    [
      "a withheld definition",
      first("trope_priors", (row) => (row.definition = "x")),
      "licences",
      /has a definition/,
    ],
    [
      "a sample that differs",
      (release) => editFile(join(release, SAMPLE_NOVELS), (text) => text.replace("Mara", "Anna")),
      "samples",
      /another version/,
    ],
  ])("%s", async (_, change, check, finding) => {
    const release = loneCopy();
    change(release);
    reseal(release);
    const found = await findingsOf(release);
    expect(found[check]).toMatch(finding);
    expect(found.files ?? found.checksums ?? found.digests ?? found.provenance).toBeUndefined();
  });

  test("withheld text in the sample alone", async () => {
    const release = loneCopy();
    const novel = readTable(release, "novels").find(({ has_text }) => !has_text);
    const chapter = readTable(release, "chapters").find(({ novel_id }) => novel_id === novel.novel_id);
    const sample = { ...novel, chapters_left_out: 5, chapters: [{ ...chapter, title: "x" }] };
    writeFileSync(join(release, SAMPLE_NOVELS), JSON.stringify([sample]));
    reseal(release);
    expect((await findingsOf(release)).licences).toMatch(/sample_complete_novels.json: .* holds text/);
  });

  const named = (manifest, id) => manifest.sources.find((source) => source.id === id);
  test.each([
    ["a lost record", (m) => named(m, "ratings").files[0].records_in++, "counts", /records_in/],
    ["a false total", (m) => m.trajectory_count++, "counts", /trajectory_count/],
    [
      "rows of a none source",
      (m) => (named(m, "ratings").license.publish = "none"),
      "licences",
      /publish: none/,
    ],
    [
      "a fetched restricted source",
      (m) => (named(m, "novels").access = "restricted"),
      "licences",
      /neither open/,
    ],
    [
      "an unmet requirement",
      (m) => m.parameters.require.push("commercial_use"),
      "licences",
      /commercial_use/,
    ],
  ])("%s", async (_, change, check, finding) => {
    const release = loneCopy();
    reseal(release, change);
    expect(await findingsOf(release)).toEqual({ [check]: expect.stringMatching(finding) });
  });

  test("in a store, the version's claim gives it away", async () => {
    const { release } = shelf();
    reseal(release, (manifest) => manifest.parameters.seed++);
    expect(await findingsOf(release)).toEqual({
      digests: expect.stringMatching(/the store gave this version/),
    });
  });
});

test("--raw finds a changed and a missing raw file", async () => {
  const { store, release } = shelf();
  const [changed, missing] = publicManifest(release).sources[0].files.map(({ sha256 }) =>
    join(store, "raw/sha256", sha256),
  );
  writeFileSync(changed, readFileSync(changed).reverse());
  rmSync(missing);
  expect(await findingsOf(release)).toEqual({});
  const found = await findingsOf(release, { rawStore: new FolderStore(store) });
  expect(found).toEqual({ raw: expect.stringMatching(/a.txt\) has changed.*\n.*b.txt\) is missing$/) });
});
