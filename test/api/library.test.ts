// The library as the package exports it.
import { appendFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test, vi } from "vitest";
import { readTable, sampleStore, sharedBuild, writeProject } from "../support/builds.ts";
import { cliJson } from "../support/cli.ts";
import { tempFolder } from "../support/temp.ts";

const library = await import(pathToFileURL(resolve("dist/api/index.js")).href);
const { build, closedLoop, openRelease, verify, Failure } = library;
const sample = async () => (await sharedBuild("sample", [])).built.release;

async function all(rows) {
  const found = [];
  for await (const row of rows) found.push(row);
  return found;
}

test("it exports no more than it promises", () => {
  expect(Object.keys(library).sort()).toEqual([
    "Failure",
    "build",
    "closedLoop",
    "loadModel",
    "openRelease",
    "read",
    "verify",
  ]);
});

test("build reports progress and returns its result, or throws a Failure, and prints nothing", async () => {
  const project = writeProject();
  const [stages, printed] = [new Set(), vi.spyOn(process.stderr, "write")];
  const built = await build(project.manifest, {
    store: project.store,
    workers: 1,
    onProgress: ({ stage }) => stages.add(stage),
  });
  expect(printed).not.toHaveBeenCalled();
  printed.mockRestore();
  expect(built).toMatchObject({ release: join(project.store, "releases/tiny/1.0.0"), trajectory_count: 12 });
  expect([...stages].join()).toBe(
    "fetch,split,parse,describe,calibrate,tabulate,simulate,check,seal,upload,commit",
  );

  await expect(build(project.manifest, { workers: 0 })).rejects.toMatchObject({ code: "bad_call" });
  project.write({ seed: "one" });
  const error = await build(project.manifest).catch((error) => error);
  expect([error instanceof Failure, error.problems]).toMatchObject([
    true,
    [{ code: "bad_manifest", line: 2 }],
  ]);
});

test("a table can be read twice and by split, and a slip in its name is refused", async () => {
  const release = await openRelease(await sample());
  const rows = readTable(release.address, "observations");
  const test = release.table("observations", { split: "test" });
  expect(await all(test)).toEqual(rows.filter(({ split }) => split === "test"));
  expect((await all(test)).length).toBeGreaterThan(5);
  expect(() => release.table("observation")).toThrow(/"observations".*found "observation"/);
  expect(() => release.table("novels", { split: "dev" })).toThrow("split");
});

test("a changed file fails the loop that reads it, and is a verdict of verify, not an error", async () => {
  const { release, store } = await sampleStore();
  appendFileSync(join(release, "data/novels/train-00000.jsonl.gz"), "x");
  const novels = (await openRelease("sample@latest", { store })).table("novels");
  await expect(all(novels)).rejects.toMatchObject({ code: "bad_release" });
  expect(await verify("sample@1.0.0", { store })).toMatchObject({ ok: false, version: "1.0.0" });
});

test("the closed loop gives an agent the Return that evaluate does, whatever it does to what it is handed", async () => {
  const loop = await closedLoop(await sample(), { readers: 3 });
  expect(() => loop.step({ chapter_id: "x" })).toThrow("no episode");
  expect(() => loop.reset(3)).toThrow("reader");
  const play = (reader) => {
    let step = loop.reset(reader);
    expect(() => loop.step({ chapter_id: "x" })).toThrow(/not offered, on turn 1 of reader r_/);
    while (!step.done) {
      for (const candidate of step.offer.candidates) candidate.names.length = 0;
      step = loop.step({ chapter_id: step.offer.candidates[0].chapter_id });
    }
    return step.return;
  };
  const returns = [play(), play(), play()];
  expect([play(1), new Set(returns).size]).toEqual([returns[1], 3]);

  const cwd = tempFolder();
  writeFileSync(
    join(cwd, "first.mjs"),
    "export default () => ({ choose: ({ candidates: [{ chapter_id }] }) => ({ chapter_id }) });",
  );
  const scored = await cliJson(["evaluate", await sample(), "--agent", "first.mjs", "--readers", "3"], {
    cwd,
  });
  expect(scored.return).toBeCloseTo((returns[0] + returns[1] + returns[2]) / 3, 3);
});
