import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CheckedStore } from "../../core/io/store/checked.ts";
import { FolderStore } from "../../core/io/store/folder.ts";
import { keys } from "../../core/io/store/layout.ts";
import { Workspace } from "../../core/io/store/workspace.ts";
import { LAYOUT } from "../../core/readers/learned/layout.ts";
import { UNFINISHED } from "../../core/stages/task.ts";
import { task } from "../../core/stages/train/run.ts";
import { Reality } from "../../schemas/reality.ts";
import { program } from "../support/aws/programs.ts";
import { novelText, readTable, sampleStore, writeProject } from "../support/builds.ts";
import { cli, cliJson, startCli } from "../support/cli.ts";
import { jsonl, logSource, NOVELS, reading } from "../support/event-logs.ts";
import { SWEEP } from "../support/sweeps.ts";
import { tempFolder } from "../support/temp.ts";

const { store: folder, release, built } = await sampleStore();
const json = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));
const newFolder = () => join(tempFolder(), "model");
const { weights_sha256, features } = json(release, "model/config.json");

test("onnxruntime predicts the same to 1e-4, and safetensors opens the weights", async () => {
  const rows = readTable(release, "observations").slice(0, 20);
  const [file, inputs] = [join(tempFolder(), "rows.jsonl"), join(tempFolder(), "inputs.json")];
  writeFileSync(file, jsonl(rows));
  const ours = await cliJson(["predict", release, file, "--inputs"]);
  const byReading = rows.map(({ trajectory_id }) =>
    ours.filter((turn) => turn.trajectory_id === trajectory_id),
  );
  const matrices = (turns) => ({
    chapter: turns.map(({ inputs }) => inputs.chapter),
    feedback: turns.map(({ inputs }) => inputs.feedback),
  });
  writeFileSync(inputs, JSON.stringify(byReading.map(matrices)));
  const args = ["test/services/run_onnx.py", join(release, "model"), inputs];
  const { readings, shapes } = JSON.parse(execFileSync(program("onnx-python"), args, { encoding: "utf8" }));

  const actions = ["like", "favorite", "continue_next", "fast_swipe", "reread"];
  const theirs = readings.flatMap(({ rating, chances, log_dwell_mean, log_dwell_sd }) =>
    rating.flatMap((stars, at) => [
      ...stars,
      ...actions.map((name) => chances[at][features.chances.indexOf(name)]),
      ...log_dwell_mean[at],
      ...log_dwell_sd[at],
    ]),
  );
  const numbers = ours.flatMap((turn) => [
    ...turn.rating,
    ...actions.map((name) => turn[name]),
    turn.log_dwell.mean,
    turn.log_dwell.sd,
  ]);
  expect(theirs).toHaveLength(numbers.length);
  expect(Math.max(...numbers.map((value, at) => Math.abs(value - theirs[at])))).toBeLessThan(1e-4);
  expect(shapes).toEqual(
    Object.fromEntries(Object.entries(LAYOUT).map(([name, { rows, columns }]) => [name, [rows, columns]])),
  );
});

// In CI, the next test continues from a checkpoint, and aws.test.ts trains on Node 24.
test.runIf(SWEEP)(
  "a run that is killed, and continued on Node 24 without the trajectories, gives the build's weights",
  async () => {
    const [copy, out] = [newFolder(), newFolder()];
    cpSync(release, copy, { recursive: true });
    rmSync(join(copy, "data/trajectories"), { recursive: true });
    const { child, output, done } = startCli(["train", copy, "--out", out]);
    child.stderr.on("data", () => output.stderr.includes("epoch 2/") && child.kill("SIGKILL"));
    expect((await done).signal).toBe("SIGKILL");

    const { stderr } = await cli(["train", copy, "--out", out], { node: program("node24") });
    expect(stderr).toMatch(/epoch 4\/4.*Hidden state was not read/s);
    expect(stderr).not.toContain("epoch 1/");
    expect(json(out, "config.json").weights_sha256).toBe(weights_sha256);
    expect((await cli(["train", copy, "--out", out])).stderr).toContain("a model");
  },
);

test("a function that runs out of time after every epoch ends with the build's weights", async () => {
  const { input } = json(folder, keys.taskList(built.run, "train"));
  const store = new CheckedStore(new FolderStore(folder), "derived/train/paused/").expect(input);
  const answers = [];
  do {
    const workspace = new Workspace(store, "derived/train/paused/");
    answers.push(await task(input, { store, workspace, timeLeft: () => 1000 }));
    await workspace.abandon();
  } while (answers.at(-1) === UNFINISHED);
  expect(answers).toHaveLength(input.settings.epochs + 1);
  expect(answers.at(-1).documents["model/model.safetensors"].sha256).toBe(weights_sha256);
});

test("`score` takes what `predict` prints, and finds the NLL of metrics.json", async () => {
  const [rows, predictions] = ["rows", "predictions"].map((name) => join(tempFolder(), name));
  writeFileSync(rows, jsonl(readTable(release, "observations").filter(({ split }) => split === "test")));
  writeFileSync(predictions, (await cli(["predict", release, rows])).stdout);
  const { value } = json(release, "model/metrics.json").feedback_prediction.esus.all.rating_nll;
  const scored = await cliJson(["score", release, predictions]);
  expect(scored.rating.predictions.nll).toBeCloseTo(value, 3);
});

test("it trains on a format 1 release", async () => {
  const store = join(tempFolder(), "store");
  cpSync("test/fixtures/format-1/store", store, { recursive: true });
  const trained = await cliJson([
    "train",
    "fixture@latest",
    "--store",
    store,
    "--out",
    newFolder(),
    "--epochs",
    "1",
  ]);
  expect(trained.turns).toBeGreaterThan(0);
});

test("it learns from those in a log who agreed, is tried on their ratings, and is named when one is forgotten", async () => {
  const events = Array.from({ length: 60 }, (_, n) =>
    reading(`p${n}`, "Hello", { may_train: n < 50 }),
  ).flat();
  const project = writeProject(
    { sources: [NOVELS, logSource({ pseudonym_key_env: "PATH" })], train: { epochs: 1, trial_readers: 0 } },
    { "novels/a.txt": novelText(), "logs/a.jsonl": jsonl(events) },
  );
  const { release: made } = await project.build();
  const { trained_on, tested_on, gain_from_simulated } = Reality.parse(
    json(made, "reality.json"),
  ).learned_reader;
  expect([trained_on + tested_on, gain_from_simulated.interval.length]).toEqual([50, 2]);

  const out = newFolder();
  await cliJson(["train", made, "--source", "app", "--from", made, "--out", out, "--epochs", "3"]);
  const { readings, learning_curve } = json(out, "metrics.json");
  expect(readings.train + readings.validation + readings.test).toBe(50);
  expect(learning_curve).toHaveLength(4);
  expect(json(out, "config.json")).toMatchObject({
    personal_sources: ["app"],
    training: { continued_from: json(made, "model/config.json").weights_sha256 },
  });
  const forget = (user) => cliJson(["forget", user, "--source", "app", "--store", project.store]);
  expect(await forget("p0")).toMatchObject({ models: [{ folder: out }], releases: [{ holds: ["totals"] }] });
  expect((await forget("p55")).models).toEqual([]);
});
