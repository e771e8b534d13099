// From rows to a model's files. The `train` stage and the `train` command are both this.

import type { Metrics } from "../../../schemas/metrics.ts";
import {
  CONFIG_FILE,
  METRICS_FILE,
  type ModelConfig,
  type TrainSettings,
  WEIGHTS_FILE,
} from "../../../schemas/model.ts";
import { assess } from "../../checks/learned/metrics.ts";
import { digestOf, sha256 } from "../../digest.ts";
import { isNotFound } from "../../io/store/store.ts";
import { arenaOf } from "../../loop/arena.ts";
import { CANDIDATES } from "../../loop/choosing.ts";
import { figure, sumOf } from "../../math/numbers.ts";
import { LAYOUT } from "../../readers/learned/layout.ts";
import { esus } from "../../readers/learned/predictor.ts";
import { baselinesOf, type FittedBaselines } from "../../readers/learned/training/baselines.ts";
import {
  beginTraining,
  isFinished,
  type Point,
  type Progress,
  type TrainingRun,
  trainEpoch,
} from "../../readers/learned/training/fit.ts";
import { ESUS_OBJECTIVE } from "../../readers/learned/training/objective.ts";
import { startingWeights, usualForecast } from "../../readers/learned/training/start.ts";
import type { World } from "../../readers/rules/simulation.ts";
import { renderModelCard } from "../../report/card/model-card.ts";
import { type Checkpoints, checkpointOf, progressIn } from "./checkpoint.ts";
import { readTruths, trialsIn } from "./hidden.ts";
import { toOnnx } from "./onnx.ts";
import { toSafetensors } from "./safetensors.ts";
import { addPairs, type Rows, readSample, type Sample, sampleDigest } from "./sample.ts";
import { FEATURES, MODEL_VERSION, type SavedModel } from "./saved-model.ts";
import { SideWork } from "./side-work.ts";

export type Job = {
  rows: Rows;
  /** Simulated readers and their world, or the id of the personal source whose `human_observations` these are. */
  readers: { world(): Promise<World> } | { source: string };
  seed: number;
  settings: TrainSettings;
  from?: SavedModel;
  checkpoints: Checkpoints;
  /** side-thread.ts, bundled. The results are the same without it. */
  sideThread?: URL;
  /** Is told of each epoch once it is saved. If it answers "pause", the job ends for now. */
  afterEpoch(point: Point): "pause" | undefined;
};

/** By name. config.json is last, so that a folder that has it is whole. */
export type Trained = { config: ModelConfig; metrics: Metrics; files: Record<string, string | Uint8Array> };

/** Undefined if it paused. Running it again goes on from there. */
export async function train(job: Job): Promise<Trained | undefined> {
  const side = new SideWork(job.sideThread);
  try {
    return await trainBeside(side, job);
  } finally {
    await side.close();
  }
}

async function trainBeside(side: SideWork, job: Job): Promise<Trained | undefined> {
  const { rows, readers, seed, settings, from } = job;
  const notes: string[] = [];
  const sample = await readSample(
    rows,
    "source" in readers ? "human_observations" : "observations",
    settings.sample_turns,
  );
  if ("world" in readers)
    await ifThere(addPairs(rows, sample.train), "No preference pair was learned from", notes);

  const { epochs } = settings;
  const baselines = side.start("baselines", {
    train: sample.train,
    validation: sample.validation,
    epochs,
    seed,
  });
  const start = from?.weights ?? startingWeights(LAYOUT, usualForecast(sample.train), seed);
  const training = {
    ...sample,
    objective: ESUS_OBJECTIVE,
    predictorOf: esus,
    start,
    epochs,
    seed,
  };
  const origin = { sample_sha256: sampleDigest(sample), continued_from: from?.config.weights_sha256 ?? null };
  const progress = await follow(training, digestOf({ MODEL_VERSION, seed, epochs, ...origin }), job);
  if (!progress) return undefined;

  const weights = toSafetensors(progress.best);
  const sources = [
    ...(from?.config.personal_sources ?? []),
    ...("source" in readers ? [readers.source] : []),
  ];
  const config: ModelConfig = {
    model_type: "esus",
    model_version: MODEL_VERSION,
    features: FEATURES,
    weights_sha256: sha256(weights),
    training: { seed, settings, chosen_epoch: progress.chosen, ...sizeOf(sample), ...origin },
    personal_sources: [...new Set(sources)].sort(),
  };
  const metrics = await measure(job, sample, progress, { side, baselines }, notes);
  const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;
  const files = {
    [WEIGHTS_FILE]: weights,
    "model.onnx": toOnnx(progress.best),
    "README.md": renderModelCard({ config, metrics }),
    [METRICS_FILE]: json(metrics),
    [CONFIG_FILE]: json(config),
  };
  return { config, metrics, files };
}

/** Only observations are needed. What a copy of a release lacks of the rest is noted. */
async function ifThere<T>(work: Promise<T>, loss: string, notes: string[]): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if (!isNotFound(error)) throw error;
    notes.push(`${loss}: this copy of the release lacks files that it takes.`);
  }
}

async function follow(
  training: TrainingRun,
  run: string,
  { checkpoints, afterEpoch }: Job,
): Promise<Progress | undefined> {
  const progress = progressIn(run, await checkpoints.find()) ?? beginTraining(training);
  while (!isFinished(training, progress)) {
    await trainEpoch(training, progress);
    await checkpoints.save(checkpointOf(run, progress));
    if (afterEpoch(progress.curve[progress.curve.length - 1]) === "pause") return undefined;
  }
  return progress;
}

function sizeOf({ train }: Sample): { readings: number; turns: number; pairs: number } {
  const pairs = train.filter(({ pair }) => pair).length;
  return { readings: train.length, turns: sumOf(train, ({ turns }) => turns), pairs };
}

async function measure(
  job: Job,
  sample: Sample,
  { best, curve }: Progress,
  { side, baselines }: { side: SideWork; baselines(): Promise<FittedBaselines> },
  notes: string[],
): Promise<Metrics> {
  const { rows, readers, settings } = job;
  const { train, validation, test } = sample;
  const world =
    "world" in readers ? await ifThere(readers.world(), "The simulator was not run", notes) : undefined;
  const played = side.start("trials", { world, readers: settings.trial_readers, weights: best });
  const arena = world && arenaOf(world, CANDIDATES);
  const truths =
    world && (await ifThere(readTruths(rows, sample, world, arena), "Hidden state was not read", notes));
  const trials = trialsIn(arena, settings.trial_readers);
  if ("source" in readers)
    notes.push("People have no hidden state to recover, and no simulator to compare with.");
  if (world && !trials)
    notes.push("No trial was run: that takes `trial_readers` and a test novel of four chapters.");
  if (validation.length === 0) notes.push("The validation split is empty, so the last epoch was kept.");
  if (test.length === 0) notes.push("The test split is empty, so there was nothing to measure.");

  const predictors = { esus: esus(best), ...baselinesOf(await baselines()) };
  const rounded = (value: number | null): number | null => figure(value ?? Number.NaN);
  return {
    readings: { train: train.length, validation: validation.length, test: test.length },
    learning_curve: curve.map(({ epoch, loss, rating_nll }) => ({
      epoch,
      loss: rounded(loss),
      rating_nll: rounded(rating_nll),
    })),
    ...assess({ predictors, validation, test, truths, trials }),
    ...(await played()),
    notes,
  };
}
