// What the metrics take from the simulator, once training is over.

import { MAX_TRAJECTORIES } from "../../../schemas/manifest.ts";
import { Trajectory } from "../../../schemas/trajectories.ts";
import type { Exam } from "../../checks/learned/metrics.ts";
import { type Truth, truthOf } from "../../checks/learned/truth.ts";
import { Failure } from "../../errors.ts";
import { trajectoryId } from "../../labels/rows/ids.ts";
import { readingOf } from "../../labels/rows/readings.ts";
import type { Arena } from "../../loop/arena.ts";
import { readerModel } from "../../readers/rules/model.ts";
import { novelsOf, simulationOf, type World } from "../../readers/rules/simulation.ts";
import type { Rows, Sample } from "./sample.ts";

/** Trajectories are in the order of their observations. */
export async function readTruths(
  rows: Rows,
  sample: Sample,
  world: World,
  arena?: Arena,
): Promise<Map<string, Truth[]>> {
  const [truths, model] = [new Map<string, Truth[]>(), readerModel(world.calibration)];
  const noiseOf = novelNoises(world);
  for (const split of ["validation", "test"] as const) {
    const last = sample[split].at(-1)?.id;
    for await (const row of rows("trajectories", split, Trajectory)) {
      truths.set(row.trajectory_id, truthOf(row, model, noiseOf(row.trajectory_id), arena?.population));
      if (row.trajectory_id === last) break;
    }
  }
  return truths;
}

/** No row holds its noise, so the reader is drawn again. The sample is a release's first rows, which are soon found. */
export function novelNoises(world: World): (trajectory_id: string) => number {
  const [simulation, rows] = [simulationOf(world), new Map<string, number>()];
  if (simulation.model.parameters.novel_noise_sd === 0) return () => 0;
  return (id) => {
    while (!rows.has(id)) {
      if (rows.size === MAX_TRAJECTORIES)
        throw new Failure("damaged", `${id} is no reading of this release's world`);
      rows.set(trajectoryId(world, rows.size), rows.size);
    }
    return readingOf(simulation, rows.get(id) ?? 0).begin().traits.novelNoise;
  };
}

export function trialsIn(arena: Arena | undefined, readers: number): Exam["trials"] {
  const tested = new Set(arena && novelsOf(arena.readers.world, "test"));
  const novels = arena?.novels.filter((novel) => tested.has(novel)) ?? [];
  return arena && novels.length > 0 && readers > 0 ? { arena: { ...arena, novels }, readers } : undefined;
}
