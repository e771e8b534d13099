// Training, an epoch at a time. An epoch depends on nothing but the progress before it, so a run can stop between any two.

import { Draws, streamOf } from "../../../math/draws.ts";
import type { Predictor } from "../predictor.ts";
import { descend, type Optimiser, optimiserOf } from "./adam.ts";
import { batchesOf } from "./batches.ts";
import type { Example } from "./example.ts";
import { compileGradient, type Gradient } from "./gradient.ts";
import type { Objective } from "./objective.ts";
import { lossOn } from "./surprise.ts";

export type TrainingRun = {
  objective: Objective;
  predictorOf(weights: Float32Array): Predictor;
  /** An example as the objective takes it, where that differs. */
  prepare?(example: Example): Example;
  start: Float32Array;
  train: Example[];
  validation: Example[];
  epochs: number;
  seed: number;
};

/** On the validation split. Null where it has nothing to measure. */
export type Point = { epoch: number; loss: number | null; rating_nll: number | null };

/** `best` are the weights after epoch `chosen`. The curve begins with epoch 0, the starting weights. */
export type Progress = { optimiser: Optimiser; best: Float32Array; chosen: number; curve: Point[] };

// Chosen on the validation split of the classics.
/** The share of training over which the rate rises. After that it falls in a straight line to 0. */
const WARM_UP = 0.05;
/** Weight decay towards the starting weights is this over the number of readings, like a prior. */
const PRIOR_READINGS = 300;
const MAX_DECAY = 2;

/** Few readings need small batches, to get enough steps. A large batch costs half as much for each turn in it. */
export function batchSize(readings: number): number {
  return readings < 2_000 ? 32 : readings < 5_000 ? 128 : 256;
}

/** Compiling takes longer than a small training run, so it is done once a process. */
const compiled = new Map<Objective, Map<number, Promise<Gradient>>>();

function gradientFor(objective: Objective, size: number): Promise<Gradient> {
  const bySize = compiled.get(objective) ?? new Map<number, Promise<Gradient>>();
  const gradient = bySize.get(size) ?? compileGradient(objective, size);
  compiled.set(objective, bySize.set(size, gradient));
  return gradient;
}

function pointOf({ predictorOf, validation }: TrainingRun, weights: Float32Array, epoch: number): Point {
  const { loss, rating } = lossOn(predictorOf(weights), validation);
  return { epoch, loss: Number.isNaN(loss) ? null : loss, rating_nll: Number.isNaN(rating) ? null : rating };
}

export function beginTraining(training: TrainingRun): Progress {
  const { start } = training;
  return { optimiser: optimiserOf(start), best: start, chosen: 0, curve: [pointOf(training, start, 0)] };
}

export function isFinished({ epochs }: TrainingRun, { curve }: Progress): boolean {
  return curve.length > epochs;
}

export async function trainEpoch(training: TrainingRun, progress: Progress): Promise<void> {
  const { train, start, prepare, epochs, seed } = training;
  const { optimiser, curve } = progress;
  const size = batchSize(train.length);
  const gradientOf = await gradientFor(training.objective, size);
  const batches = batchesOf(train, size, new Draws(streamOf(seed, "batches"), curve.length));
  const decay = Math.min(MAX_DECAY, PRIOR_READINGS / train.length);
  for (const batch of batches) {
    const done = (optimiser.steps + 0.5) / (epochs * batches.length);
    const rate = training.objective.rate * Math.min(done / WARM_UP, 1 - done);
    const gradient = gradientOf(optimiser.weights, prepare ? batch.map(prepare) : batch);
    if (!gradient.every(Number.isFinite)) throw new Error(`training diverged in epoch ${curve.length}`);
    descend(optimiser, gradient, { rate, decay, towards: start });
  }
  const point = pointOf(training, optimiser.weights, curve.length);
  // With no validation rows, the last epoch stands.
  if (point.loss === null || point.loss < (curve[progress.chosen].loss ?? 0))
    [progress.best, progress.chosen] = [optimiser.weights.slice(), point.epoch];
  curve.push(point);
}

/** The best weights of all epochs at once, for a model that is quick to train. */
export async function trainFully(training: TrainingRun): Promise<Float32Array> {
  const progress = beginTraining(training);
  while (!isFinished(training, progress)) await trainEpoch(training, progress);
  return progress.best;
}
