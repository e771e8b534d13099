// `training` needs PyTorch and scikit-learn in the Python that PYTHON names.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { json } from "node:stream/consumers";
import { openModel } from "../../api/open-model.ts";
import { openNamed } from "../../api/releases.ts";
import { ratingSurprises } from "../../core/checks/learned/feedback-prediction.ts";
import { forecastAll } from "../../core/checks/learned/metrics.ts";
import { average } from "../../core/math/numbers.ts";
import { Means } from "../../core/math/ratios.ts";
import { LAYOUT } from "../../core/readers/learned/layout.ts";
import { esus } from "../../core/readers/learned/predictor.ts";
import { trainFully } from "../../core/readers/learned/training/fit.ts";
import { ESUS_OBJECTIVE } from "../../core/readers/learned/training/objective.ts";
import { startingWeights, usualForecast } from "../../core/readers/learned/training/start.ts";
import { readRows } from "../../core/release/read/rows.ts";
import { addPairs, type Rows, readSample, type Sample } from "../../core/stages/train/sample.ts";
import { TrainSettings } from "../../schemas/model.ts";
import {
  against,
  build,
  classics,
  MAIN,
  type Result,
  runNode,
  scratch,
  withinMemory,
  withStore,
} from "../harness.ts";
import { dumpCourse, dumpSample } from "../model/dump.ts";

const EPOCHS_TIMED = 3;

function python(script: string, ...args: (string | number)[]) {
  const command = [`bench/model/${script}`, ...args.map(String)];
  return JSON.parse(
    execFileSync(process.env.PYTHON ?? "python3", command, { encoding: "utf8", maxBuffer: 1 << 26 }),
  );
}

export async function sampleOf(reference: string): Promise<Sample> {
  const release = await openNamed(reference, {});
  const rows: Rows = (table, split, schema) => readRows(release, table, schema, split);
  const sample = await readSample(rows, "observations", TrainSettings.parse({}).sample_turns);
  await addPairs(rows, sample.train);
  return sample;
}

/** CPU time on one thread. Ours includes compiling and making batches; PyTorch is given them ready. */
export async function besideTorch({ train }: Sample): Promise<Result[]> {
  const start = startingWeights(LAYOUT, usualForecast(train), 1);
  const course = {
    objective: ESUS_OBJECTIVE,
    predictorOf: esus,
    start,
    train,
    validation: [],
    epochs: EPOCHS_TIMED,
    seed: 1,
  };
  const before = process.cpuUsage();
  await trainFully(course);
  const { user, system } = process.cpuUsage(before);
  const folder = mkdtempSync(join(scratch, "course-"));
  await dumpCourse(folder, course);
  const { cpu, gradient_error } = python("torch_peer.py", folder, EPOCHS_TIMED, 1);
  if (!(gradient_error < 1e-3))
    throw new Error(`PyTorch's gradient differs from ours by ${gradient_error} of its size`);
  return [
    against(
      `${EPOCHS_TIMED} epochs on ${train.length} readers, CPU`,
      (user + system) / 1e6,
      "PyTorch",
      cpu,
      1.5,
    ),
  ];
}

export async function besideRatingPeers(sample: Sample, model: string): Promise<Result[]> {
  const folder = mkdtempSync(join(scratch, "sample-"));
  dumpSample(folder, sample);
  const forecasts = forecastAll(esus((await openModel(model, {})).weights), sample.test);
  const ours = forecasts.map((one) => ratingSurprises(one).filter(Number.isFinite));
  const peers: Record<string, { chosen: string; surprises: number[] }> = python("rating_peers.py", folder);
  return Object.entries(peers).map(([name, { chosen, surprises }]) => {
    const [leads, own, theirs] = [new Means(), average(ours.flat()), average(surprises)];
    let next = 0;
    for (const [at, turns] of ours.entries())
      leads.add(
        "lead",
        sample.test[at].novel,
        turns.map((nll) => surprises[next++] - nll),
      );
    const peer = `${name} (${chosen}) ${theirs.toFixed(3)}, worse by ${leads.of("lead").interval?.join(" to ")}`;
    return { what: "NLL of a rating", ours: own.toFixed(3), peer, ratio: own / theirs, limit: 1 };
  });
}

/** Its epochs are timed by its own lines of progress. The first includes compiling, and counts as one of the others. */
async function trainOn(release: string, out: string): Promise<Result[]> {
  const started = performance.now();
  const child = spawn(
    process.execPath,
    ["--require", resolve("bench/usage.cjs"), MAIN, "train", release, "--out", out],
    {
      stdio: ["ignore", "ignore", "pipe", "pipe"],
    },
  );
  const [usage, closed] = [json(child.stdio[3] as Readable), once(child, "close")];
  const ends: number[] = [];
  for await (const line of createInterface(child.stderr as Readable))
    if (line.startsWith("epoch ")) ends.push(performance.now());
  if ((await closed)[0] !== 0) throw new Error("train failed");
  const wall = (performance.now() - started) / 1000;
  const epochs = (((ends[ends.length - 1] - ends[0]) / (ends.length - 1)) * ends.length) / 1000;
  return [
    against("`train` with its metrics, on 10,000 trajectories", wall, "its own epochs", epochs, 2),
    withinMemory("Its memory", Math.round(((await usage) as { maxRSS: number }).maxRSS / 1024)),
  ];
}

export function train(): Promise<Result[]> {
  return withStore((store) => trainOn(build(classics(10_000), store).release, join(store, "model")));
}

export function training(): Promise<Result[]> {
  return withStore(async (store) => {
    const { release } = build(classics(10_000), store);
    const model = join(store, "model");
    runNode([MAIN, "train", release, "--out", model]);
    const sample = await sampleOf(release);
    return [...(await besideTorch(sample)), ...(await besideRatingPeers(sample, model))];
  });
}
