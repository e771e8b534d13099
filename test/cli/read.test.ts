import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { openNamed } from "../../api/releases.ts";
import { spoilers } from "../../bench/craft/nonsense.ts";
import { seeded } from "../../bench/ingest/inputs.ts";
import { readerModel } from "../../core/readers/rules/model.ts";
import { sampleReaders } from "../../core/readers/rules/sample-readers.ts";
import { worldOf } from "../../core/release/read/world.ts";
import { readTable, sharedBuild } from "../support/builds.ts";
import { cli, cliJson } from "../support/cli.ts";
import { tempFolder } from "../support/temp.ts";
import { BOOKS } from "../text/craft/books.ts";

const { read } = await import(pathToFileURL(resolve("dist/api/index.js")).href);
const sample = async () => (await sharedBuild("sample", [])).built.release;

const PREFACE =
  "PREFACE\n\nThe author wishes to thank the readers of the first edition, who have found so many of its faults. Most have now been put right, and the chapter on the harpoon, of which there were several complaints, has been left out altogether. Those that remain are his own, and he is fond of them.";

function saved(book, name = "draft.txt") {
  const path = join(tempFolder(), name);
  const chapters = book.map((paragraphs, at) => `CHAPTER ${at + 1}\n\n${paragraphs.join("\n\n")}`);
  writeFileSync(path, [PREFACE, ...chapters].join("\n\n\n"));
  return path;
}

const garbled = spoilers("en", seeded(1))["shuffled words"](BOOKS.en);
const draft = saved(BOOKS.en.with(2, garbled[2]));

it("shows where readers leave and why, with no store, and leaves nothing behind", async () => {
  const cwd = tempFolder();
  const { status, stdout, stderr } = await cli(["read", draft], { cwd });
  expect([status, stderr, readdirSync(cwd)]).toEqual([0, "", []]);
  expect(stdout).toContain('no part of the story: 1, "PREFACE"');
  expect(stdout).toMatch(/^4 +[12]\.\d +█+░+ +\d+% +not readable as language$/m);
  expect(stdout).toMatch(
    /Where most leave\n +[\d.]+% after 4, "CHAPTER 3"\n +not readable as language \(100%\)\n +".+"/,
  );
});

it("gives the library what it gives --json, in which those who leave and stay add up", async () => {
  const found = await cliJson(["read", draft, "--readers", "50"]);
  expect(await read(draft, { readers: 50 })).toEqual(found);
  expect(found.chapters.map(({ index }) => index)).toEqual([2, 3, 4, 5, 6, 7]);
  const left = found.chapters.flatMap((chapter) => Object.values(chapter.left)).reduce((a, b) => a + b);
  expect(left + found.finished).toBeCloseTo(1, 2);
  expect([found.readers, found.ratings.length, Object.keys(found.chapters[2].tags)]).toEqual([
    50,
    50,
    ["garbled"],
  ]);
});

it("fits nothing again, and gives every text the same luck", async () => {
  const [real, salad, renamed] = [
    await read(saved(BOOKS.en)),
    await read(saved(garbled)),
    await read(saved(BOOKS.en, "other.txt")),
  ];
  expect(real.mean_rating - salad.mean_rating).toBeGreaterThan(2);
  expect(renamed.chapters).toEqual(real.chapters);
  const texts = await read({ chapters: BOOKS.en.map((paragraphs) => paragraphs.join("\n")) });
  expect(texts.mean_rating).toBeCloseTo(real.mean_rating, 1);
});

it("has the sample's readers by default (if not, run bench/craft/sample-readers.ts)", async () => {
  const release = await sample();
  const calibration = JSON.parse(readFileSync(join(release, "calibration.json"), "utf8"));
  expect(readerModel(sampleReaders().calibration)).toEqual(readerModel(calibration));
  expect(await read(draft, { release, readers: 20 })).toEqual(await read(draft, { readers: 20 }));
});

it("takes an earlier release's readers, and says so", async () => {
  const release = "test/fixtures/format-1/store/releases/fixture/1.1.0";
  const { stdout, stderr } = await cli(["read", draft, "--release", release, "--json"]);
  expect(stderr).toContain("simulator version 1");
  expect(JSON.parse(stdout).chapters[2].mean_rating).toBeLessThan(2);
});

it("asks which novel of several, and refuses what is none", async () => {
  const [path, kind] = ["manifests/sample/webnovelbench_scored.json", "webnovelbench"];
  await expect(read(path, { kind })).rejects.toThrow("holds 2 novels");
  await expect(read(path, { kind, novel: 3 })).rejects.toThrow("holds 2 novels");
  expect(await read(path, { kind, novel: 2 })).toMatchObject({ language: "zh" });
  await expect(read("nowhere.txt")).rejects.toMatchObject({ code: "bad_call" });
  await expect(read({ chapters: [" "] })).rejects.toThrow("needs some text");
  await expect(read({ chapters: ["Вечер опускался на город."] })).rejects.toThrow(
    "neither English nor Chinese",
  );
  await expect(read(draft, { readers: 0 })).rejects.toMatchObject({ code: "bad_call" });
});

it("agrees with a build, which keeps a preface's id, marks it, and gives it to no reader or agent", async () => {
  const folder = tempFolder();
  const license = {
    spdx: "CC0-1.0",
    class: "public_domain",
    publish: "text",
    attribution: "Herman Melville",
  };
  const sources = [
    { id: "draft", kind: "novel_text", access: "open", license, files: [{ path: saved(BOOKS.en) }] },
  ];
  const manifest = { dataset: "draft", seed: 1, simulation: { trajectories: 30 }, sources };
  writeFileSync(join(folder, "manifest.yaml"), JSON.stringify(manifest));
  const { release } = await cliJson(["build", "manifest.yaml", "--workers", "1"], { cwd: folder });
  const [preface, ...story] = readTable(release, "chapters");
  expect([preface.index, preface.front_matter, story.some(({ front_matter }) => front_matter)]).toEqual([
    1,
    true,
    false,
  ]);
  const trajectories = readTable(release, "trajectories");
  expect(new Set(trajectories.map(({ events }) => events[0].chapter_index))).toEqual(new Set([2]));
  expect(JSON.stringify(trajectories)).not.toContain(preface.chapter_id);
  const { novels } = await worldOf(await openNamed(release, {}));
  expect(novels[0].chapters.map(({ index }) => index)).toEqual([2, 3, 4, 5, 6, 7]);
  await cliJson(["verify", release]);
});
