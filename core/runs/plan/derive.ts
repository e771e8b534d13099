// The tasks from calibrate to check.
import { type CalibrateInput, CalibrateResult, type TabulateInput } from "../../../schemas/gate.ts";
import type { Simulation } from "../../../schemas/manifest.ts";
import {
  type CheckInput,
  EvaluateResult,
  QUALITY_READERS,
  type ShardInput,
  SimulateResult,
} from "../../../schemas/simulation.ts";
import { valuesOf } from "../../io/store/objects.ts";
import { parsedFiles, usedSources } from "./files.ts";
import { mergedSources } from "./ingest.ts";
import { type RunView, resultOf, resultsOf, type Task } from "./run-view.ts";

/** Readers a shard, by the size of the build: small enough to use every core, large enough to keep files few. */
const SHARD_SIZES = [
  { upTo: 2_000, readers: 250 },
  { upTo: 20_000, readers: 500 },
  { upTo: 200_000, readers: 1_000 },
  { upTo: Number.POSITIVE_INFINITY, readers: 5_000 },
];

/** Each of these readers meets every agent, so a shard of them is as much work as a far larger simulate shard. */
const EVALUATION_SHARD = 250;

export type Shard = { first: number; count: number };

function shardsOf(total: number, size: number): Shard[] {
  return Array.from({ length: Math.ceil(total / size) }, (_, i) => ({
    first: i * size,
    count: Math.min(size, total - i * size),
  }));
}

export function simulateShards({ trajectories }: Pick<Simulation, "trajectories">): Shard[] {
  return shardsOf(trajectories, SHARD_SIZES.filter(({ upTo }) => trajectories <= upTo)[0].readers);
}

export function evaluateShards(evaluation: { readers: number } | undefined): Shard[] {
  return shardsOf(evaluation?.readers ?? 0, EVALUATION_SHARD);
}

export async function planCalibrate(view: RunView): Promise<Task<CalibrateInput>[]> {
  const { manifest } = view.request;
  const [parsed, merged] = [await parsedFiles(view), await mergedSources(view)];
  const sources = usedSources(manifest).map(({ id, kind, license }) => ({
    source_id: id,
    kind,
    publish: license.publish,
    license_class: license.class,
    merged: merged.get(id)?.merged ?? null,
    novels: parsed
      .filter(({ about }) => about.source === id)
      .flatMap(({ raw, results }) =>
        results.flatMap(({ novels }) =>
          novels ? [{ file: raw.name, sha256: raw.sha256, facts: novels.facts, text: novels.text }] : [],
        ),
      ),
  }));
  const { regime, max_turns } = manifest.simulation;
  return [{ input: { seed: manifest.seed, regime, max_turns, exclude: manifest.exclude, sources } }];
}

export async function planTabulate(view: RunView): Promise<Task<TabulateInput>[]> {
  const { tabulate } = await resultOf(view, "calibrate", CalibrateResult);
  const tasks: Task<TabulateInput>[] = [];
  for await (const input of valuesOf<TabulateInput>(view.store.read(tabulate.key))) tasks.push({ input });
  return tasks;
}

async function planShards(view: RunView, shards: Shard[]): Promise<Task<ShardInput>[]> {
  const { world } = await resultOf(view, "calibrate", CalibrateResult);
  return shards.map((shard) => ({ input: { world, ...shard } }));
}

export function planSimulate(view: RunView): Promise<Task<ShardInput>[]> {
  return planShards(view, simulateShards(view.request.manifest.simulation));
}

export function planEvaluate(view: RunView): Promise<Task<ShardInput>[]> {
  return planShards(view, evaluateShards(view.request.manifest.evaluation));
}

export async function planCheck(view: RunView): Promise<Task<CheckInput>[]> {
  const { simulation } = view.request.manifest;
  const readers = Math.min(simulation.trajectories, QUALITY_READERS);
  const shards = simulateShards(simulation).filter(({ first }) => first < readers).length;
  const { world } = await resultOf(view, "calibrate", CalibrateResult);
  const parts = (await resultsOf(view, "simulate", SimulateResult))
    .slice(0, shards)
    .flatMap((shard) => shard.parts);
  const scores = (await resultsOf(view, "evaluate", EvaluateResult)).map((shard) => shard.scores);
  return [{ input: { world, readers, parts, scores } }];
}
