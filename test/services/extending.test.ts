// Follows docs/development.md to the letter: its files are written, and its lines are added, in a copy of the source.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, expect, test } from "vitest";
import { readCode } from "../../core/runs/code.ts";
import { publicManifest, readTable, source, writeProject } from "../support/builds.ts";
import { checkOut } from "../support/checkout.ts";
import { cli, cliJson } from "../support/cli.ts";
import { run } from "../support/installs.ts";

const MANUAL = readFileSync("docs/development.md", "utf8");
/** They know every stage, and nothing of theirs is cached. */
const CONTROL = ["plan", "start", "announce"];
const root = checkOut();
const main = join(root, "dist/cli/main.js");
const project = writeProject({}, { "prizes.csv": "Prize;Title\nGold;A\nSilver;B\n" });
const novels = source("novels", [{ path: "novels/*.txt" }]);
const command = (...args) => cliJson([...args, "--store", project.store], { main, cwd: project.folder });
const build = (...flags) => command("build", project.manifest, "--workers", "1", ...flags);

/** Gives the names of the functions whose code is no longer what it was. */
async function follow(...headings) {
  const codes = () => readCode(pathToFileURL(join(root, "dist/handlers/"))).functions;
  const before = codes();
  const section = MANUAL.split(/^## /m)
    .filter((text) => headings.some((one) => text.startsWith(one)))
    .join("");
  for (const [, language, path, text] of section.matchAll(/^```(ts|diff)\n\S+ (\S+)\n(.*?)^```/gms)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(
      join(root, path),
      language === "ts" ? text : patched(readFileSync(join(root, path), "utf8"), text),
    );
  }
  await run(root, "npm", "run", "--silent", "bundle");
  return Object.entries(codes()).flatMap(([name, hash]) => (hash === before[name] ? [] : name));
}

/** An added line goes after the line above it, or at the top. */
function patched(file, diff) {
  const lines = file.split("\n");
  let at = 0;
  for (const line of diff.trimEnd().split("\n")) {
    if (line.startsWith("+")) lines.splice(at++, 0, line.slice(1));
    else at = lines.indexOf(line.slice(1)) + 1;
  }
  return lines.join("\n");
}

let first = {};
beforeAll(async () => {
  cpSync("dist", join(root, "dist"), { recursive: true });
  first = await build();
});

test("a new stage leaves the other stages' cache keys as they were, and does nothing unless asked", async () => {
  expect(await follow("Add a stage")).toEqual([...CONTROL, "measure"]);
  const unasked = await build();
  expect(unasked).toMatchObject({ unchanged: true, release_digest: first.release_digest });
  for (const stage of ["fetch", "split", "parse", "calibrate", "tabulate", "simulate", "check"])
    expect([stage, unasked.tasks[stage]]).toEqual([stage, { run: 0, reused: first.tasks[stage].run }]);
  expect(unasked.tasks.measure).toEqual({ run: 0, reused: 0 });
});

test("asked for, it is foreseen, run, released and reused", async () => {
  project.write({ measure: { longer_than: "ten" } });
  await expect(build()).rejects.toThrow("measure.longer_than must be a number");
  project.write({ measure: { longer_than: 10 } });
  expect((await build("--dry-run")).tasks.measure).toEqual({ run: 1, reused: 0, exact: true });
  const { release, content_digest, version } = await build();
  expect([version, content_digest]).toEqual(["1.1.0", first.content_digest]);
  expect(JSON.parse(readFileSync(join(release, "measure.json"), "utf8"))).toEqual({ long_chapters: 6 });
  expect(publicManifest(release).parameters.measure).toEqual({ longer_than: 10 });
  expect(readFileSync(join(release, "build.yaml"), "utf8")).toContain("longer_than: 10");
  expect((await command("diff", "tiny@1.0.0", "tiny@1.1.0")).changed).toEqual(["measure.json"]);
  expect((await command("verify", release)).ok).toBe(true);
  expect((await build()).tasks.measure).toEqual({ run: 0, reused: 1 });
});

// Before the next test, whose run of tsc covers these files too.
test("a new agent meets a new reader in the closed loop, and no source is read again", async () => {
  const changed = await follow("Add a reader", "Add an agent");
  expect(changed).toContain("evaluate");
  expect(changed.filter((name) => ["parse", "describe", "calibrate", "simulate"].includes(name))).toEqual([]);
  const release = resolve("test/fixtures/format-1/store/releases/fixture/1.1.0");
  const agent = ["--agent", resolve("examples/agent.mjs"), "--against", "last-liked"];
  const readers = ["--reader-model", "thrill_seeker", "--split", "all", "--readers", "20"];
  const { baselines, metrics } = await command("evaluate", release, ...agent, ...readers);
  const returnOf = (name) => baselines.find((one) => one.name === name).return;
  // The baseline is fitted to this reader, whose one taste it learns.
  expect(returnOf("no-update")).toBeCloseTo(returnOf("oracle"), 1);
  expect(returnOf("last-liked")).toBeLessThan(returnOf("oracle"));
  expect(metrics.expectation_alignment.value).toBeNull();
});

test("a new table changes no cached stage, and a new kind only those that read sources", async () => {
  expect(await follow("Add a table")).toEqual([...CONTROL, "commit"]);
  expect(await follow("Add a kind")).toEqual([...CONTROL, "split", "parse", "merge", "calibrate"]);
  await run(root, "npx", "tsc");
});

test("their rows reach the release, its documents and every command", async () => {
  project.write({ sources: [novels, source("awards", [{ path: "prizes.csv" }], { kind: "prize_list" })] });
  expect((await cli(["inspect", "--help"], { main })).stdout).toContain("prize_list");
  expect((await build("--dry-run")).cost.assumptions.join()).toContain("prize_list at 10 MB/s");
  const { release } = await build();
  expect(readTable(release, "prizes")).toEqual([
    { source_id: "awards", prize: "Gold", title: "A" },
    { source_id: "awards", prize: "Silver", title: "B" },
  ]);
  for (const path of ["README.md", "croissant.json", "schemas/prizes.json", "data_build_report.html"])
    expect(readFileSync(join(release, path), "utf8")).toContain("A prize that a novel won");
  expect((await command("verify", release)).ok).toBe(true);
  expect((await command("trace", release, "Gold")).traces[0].origins[0].files[0].name).toBe("prizes.csv");
  await command("pull", release, "copy", "--table", "prizes");
  const { files } = await command("export", "copy", "out", "--format", "parquet");
  expect(files).toEqual([
    { path: "data/prizes/train-00000.parquet", table: "prizes", split: "train", rows: 2 },
  ]);
  expect((await command("verify", "tiny@1.0.0")).ok).toBe(true);
  // The code from before the table cannot check it, and says so.
  expect((await cli(["verify", release])).stdout).toContain("a table that this novel-feedback does not know");
});

test("a new check is in quality.json, and reruns only the check stage", async () => {
  expect(await follow("Add a check")).toEqual(["check"]);
  const { checks } = JSON.parse(readFileSync(join((await build()).release, "quality.json"), "utf8"));
  expect(checks.at(-1)).toMatchObject({ name: "Nobody reads on", status: "too_few_rows" });
});
