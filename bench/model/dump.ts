// A sample, and the network with its loss, as files for the peers in Python.
import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Draws, streamOf } from "../../core/math/draws.ts";
import { Graph } from "../../core/readers/learned/graph.ts";
import { LAYOUT, unpack } from "../../core/readers/learned/layout.ts";
import { withRunningMeans } from "../../core/readers/learned/training/baselines.ts";
import { type BatchTurn, batchesOf, turnOf } from "../../core/readers/learned/training/batches.ts";
import { batchSize, type TrainingRun } from "../../core/readers/learned/training/fit.ts";
import { compileGradient } from "../../core/readers/learned/training/gradient.ts";
import type { Sample } from "../../core/stages/train/sample.ts";

const bytesOf = ({ buffer }: Float32Array | Int8Array): Uint8Array => new Uint8Array(buffer);

/** For each split: its readings, and for each turn the chapter's inputs with the running means, and the stars. */
export function dumpSample(folder: string, sample: Sample): void {
  for (const [split, cases] of Object.entries(sample)) {
    writeFileSync(
      join(folder, `${split}.json`),
      JSON.stringify(cases.map(({ turns, novel }) => ({ turns, novel }))),
    );
    for (const reading of cases) {
      appendFileSync(join(folder, `${split}.inputs`), bytesOf(withRunningMeans(reading).chapters));
      appendFileSync(join(folder, `${split}.stars`), bytesOf(reading.stars));
    }
  }
}

/** The operations of the first state and of a turn, the first epoch's batches, and our gradient on the first of them. */
export async function dumpCourse(
  folder: string,
  { objective, train, start, seed }: TrainingRun,
): Promise<void> {
  const size = batchSize(train.length);
  const batches = batchesOf(train, size, new Draws(streamOf(seed, "batches"), 1));
  const lengths = batches.map((batch) => Math.max(...batch.map(({ turns }) => turns)));
  for (const [at, batch] of batches.entries()) {
    for (let turn = 0; turn < lengths[at]; turn++)
      for (const [name, values] of Object.entries(turnOf(batch, turn, size)))
        appendFileSync(join(folder, name), bytesOf(values));
  }
  const named = (values: object): Record<string, string> =>
    Object.fromEntries(Object.keys(values).map((name) => [name, name]));
  const [first, step] = [new Graph("first"), new Graph("step")];
  const state = objective.begin(first.ops, named(LAYOUT));
  const inputs = named(turnOf(batches[0], 0, size)) as BatchTurn<string>;
  const ops = {
    ...step.ops,
    log: step.recorder("log"),
    softplus: step.recorder("softplus"),
    swap: step.recorder("swap"),
  };
  const course = {
    ...objective.step(ops, named(LAYOUT), named(state), inputs),
    state,
    first: first.operations,
    step: step.operations,
    constants: [...first.constants, ...step.constants],
    weights: Object.values(
      unpack(LAYOUT, start, (values, { columns }, name) => ({ name, values: [...values], columns })),
    ),
    gradient: [...(await compileGradient(objective, size))(start, batches[0])],
    inputs: Object.keys(inputs),
    size,
    lengths,
  };
  writeFileSync(join(folder, "course.json"), JSON.stringify(course));
}
