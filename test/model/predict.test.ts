import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { loadModel } from "../../api/index.ts";
import { Metrics } from "../../schemas/metrics.ts";
import { altered } from "../support/alter.ts";
import { readTable, sampleStore } from "../support/builds.ts";
import { cli } from "../support/cli.ts";
import { jsonl } from "../support/event-logs.ts";
import { tempFolder } from "../support/temp.ts";

const release = join((await sampleStore()).store, "releases/sample/1.0.0");
const rows = readTable(release, "observations").slice(0, 3);
const json = (path) => JSON.parse(readFileSync(join(release, path), "utf8"));

function fileOf(content) {
  const path = join(tempFolder(), "rows");
  writeFileSync(path, content);
  return path;
}

it("the sample has a model that has learned, on its leaderboard and in its report", () => {
  const { learning_curve } = Metrics.parse(json("model/metrics.json"));
  expect(learning_curve.at(-1).loss).toBeLessThan(learning_curve[0].loss);
  expect(json("leaderboard.json").agents.filter(({ name }) => name === "esus")).toHaveLength(2);
  expect(readFileSync(join(release, "data_build_report.html"), "utf8")).toContain("Learning, by epoch");
});

it("the command and the library predict alike, from a folder or a release, plain or gzipped", async () => {
  const expected = jsonl(rows.flatMap((await loadModel(release)).predict));
  const saved = `\ufeff${jsonl(rows).replaceAll("\n", "\r\n\r\n")}`;
  const printed = await Promise.all([
    cli(["predict", release, fileOf(saved)]),
    cli(["predict", join(release, "model"), fileOf(gzipSync(jsonl(rows)))]),
    cli(["predict", release, fileOf(JSON.stringify(rows))]),
  ]);
  expect(printed.map(({ stdout }) => stdout)).toEqual([expected, expected, expected]);
});

it("predicts a row of single_turns as it does that turn of the whole reading", async () => {
  const { events, ...heading } = rows.find((row) => row.events.length > 2);
  const { turn, paragraph_refs, observed_feedback, ...chapter } = events[2];
  const { stdout } = await cli([
    "predict",
    release,
    fileOf(jsonl([{ ...heading, turn, history: events.slice(0, 2), chapter }])),
  ]);
  expect(stdout).toBe(jsonl([(await loadModel(release)).predict({ ...heading, events })[2]]));
});

it("names the line of a row without events", async () => {
  const { status, stderr } = await cli([
    "predict",
    release,
    fileOf(jsonl([rows[0], { ...rows[1], events: undefined }])),
  ]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/rows:2.*events.*list of turns/)]);
});

it.each([
  ["model.safetensors", altered, /model.safetensors is damaged/],
  ["config.json", (text) => text.subarray(0, 50), /config.json is damaged/],
  ["config.json", (text) => String(text).replace('"tension"', '"humour"'), /another feature set/],
  ["config.json", (text) => String(text).replace('"model_version": 1', '"model_version": 2'), /version 2/],
])("refuses a model with another %s: %#", async (name, change, message) => {
  const folder = tempFolder();
  cpSync(join(release, "model"), folder, { recursive: true });
  const bytes = change(readFileSync(join(folder, name)));
  rmSync(join(folder, name));
  writeFileSync(join(folder, name), bytes);
  await expect(loadModel(folder)).rejects.toThrow(message);
});
