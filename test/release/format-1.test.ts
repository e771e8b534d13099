// test/fixtures/format-1 was written by the first version. It is never made again: later versions must open it.

import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, it } from "vitest";
import { openNamed } from "../../api/releases.ts";
import { defaultParameters, parameterValues } from "../../core/readers/rules/parameters.ts";
import { worldOf } from "../../core/release/read/world.ts";
import { filesUnder, publicManifest, readTable } from "../support/builds.ts";
import { cli, cliJson } from "../support/cli.ts";
import { tempFolder } from "../support/temp.ts";

const cwd = tempFolder();
cpSync("test/fixtures/format-1", cwd, { recursive: true });
const release = join(cwd, "store/releases/fixture/1.1.0");
const run = (...args) => cliJson(args, { cwd });

it("verifies, with its raw files and signature", async () => {
  const { checks } = await run("verify", "fixture@1.1.0", "--raw", "--key", "public.pem");
  expect(checks.filter(({ status }) => status !== "pass")).toEqual([]);
});

it("is listed, pulled, exported, traced and scored", async () => {
  expect((await cli(["list"], { cwd })).stdout).toMatch(/1\.0\.0.*withdrawal[\s\S]*1\.1\.0/);
  expect((await cli(["status"], { cwd })).stdout).toContain("succeeded");
  await run("pull", "fixture@1.1.0", "copy");
  await run("export", "copy", "parquet", "--format", "parquet");
  expect(filesUnder(join(cwd, "parquet/data"))).toEqual(
    publicManifest(release)
      .files.map(({ path }) => path.replace(/^data\/(.*)jsonl\.gz$/, "$1parquet"))
      .sort(),
  );
  const [{ example_id }] = readTable(release, "state_updates");
  expect(JSON.stringify(await run("trace", "copy", example_id))).toContain("CC0-1.0");
  writeFileSync(join(cwd, "predictions.jsonl"), JSON.stringify({ example_id, updates: [] }));
  expect(await run("score", "copy", "predictions.jsonl")).toMatchObject({ unknown_ids: [] });
});

it("can be built into, and keeps its withdrawal and its release", async () => {
  const before = filesUnder(release);
  await run("gc");
  expect(await run("build", resolve(cwd, "manifest.yaml"))).toMatchObject({
    version: expect.stringMatching(/^1\.[12]\.0$/),
  });
  expect(filesUnder(release)).toEqual(before);
  expect((await cli(["pull", "fixture@1.0.0", "gone"], { cwd })).stderr).toContain("was withdrawn");
});

it("is played with today's reader by evaluate, which says so", async () => {
  const warning = /made by simulator version 1.*played with today's reader/;
  const args = [
    "evaluate",
    "fixture@1.1.0",
    "--agent",
    resolve("test/release/echo-agent.mjs"),
    "--readers",
    "20",
    "--json",
  ];
  const { stdout, stderr } = await cli(args, { cwd });
  expect(stderr).toMatch(warning);
  const { baselines, checkpoint } = JSON.parse(stdout);
  expect(baselines.find(({ name }) => name === "oracle").dstg).toBeGreaterThan(0);

  // A checkpoint that the first reader filled must not be mixed with today's.
  const { simulator_version, ...header } = JSON.parse(
    readFileSync(join(cwd, checkpoint), "utf8").split("\n")[0],
  );
  writeFileSync(join(cwd, checkpoint), `${JSON.stringify(header)}\n`);
  expect((await cli(args, { cwd })).stdout).toContain("another version of the simulator");
});

it("has every parameter of today's reader", async () => {
  const { calibration } = await worldOf(await openNamed(release, {}));
  expect(Object.keys(parameterValues(calibration.parameters)).sort()).toEqual(
    defaultParameters("panel")
      .map(({ name }) => name)
      .sort(),
  );
});
