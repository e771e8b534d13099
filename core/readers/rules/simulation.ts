import type { Calibration } from "../../../schemas/calibration.ts";
import type { Split } from "../../../schemas/common.ts";
import type { Regime, SplitBy } from "../../../schemas/manifest.ts";
import type { LibraryNovel } from "../../../schemas/novels.ts";
import { sha256 } from "../../digest.ts";
import { type Stream, streamOf } from "../../math/draws.ts";
import { novelSplits, splitOf, splitsByWork } from "../splits.ts";
import type { ModelOptions } from "./forms.ts";
import { type ReaderModel, readerModel } from "./model.ts";

/** All that a simulation depends on. A release holds enough to rebuild it. Novels are in `novel_id` order. */
export type World = {
  seed: number;
  regime: Regime;
  max_turns: number;
  /** Left out if it is 1. */
  novels_per_reader?: number;
  split_by?: SplitBy;
  calibration: Calibration;
  novels: LibraryNovel[];
};

export type SimulationOptions = ModelOptions & {
  /** Another name gives other people from the same seed. The released readers are "readers". */
  population?: string;
};

/** A world, ready to be read in. Making one is cheap. */
export type Simulation = {
  world: World;
  model: ReaderModel;
  stream: Stream;
  /** Where splits are by reader, a hash of this name decides. */
  nameOf(reader: number): string;
  /** The key that test readers are drawn from, in place of `stream`. */
  secret?: string;
};

export function simulationOf(world: World, options: SimulationOptions = {}): Simulation {
  return {
    world,
    model: readerModel(world.calibration, options),
    stream: streamOf(world.seed, options.population ?? "readers"),
    nameOf: (reader) => `u_${sha256(`ids:${world.seed}:${reader}`).slice(16, 32)}`,
  };
}

const splits = new WeakMap<World, Map<string, Split>>();

/** The split of a reading: its novel's, or with few novels its reader's. */
export function splitFor(world: World, novel: LibraryNovel, reader: () => string): Split {
  if (!splitsByWork(world.novels.length)) return splitOf(reader());
  if (!splits.has(world)) splits.set(world, novelSplits(world.novels, world.split_by));
  return splits.get(world)?.get(novel.novel_id) ?? "train";
}

/** The novels that a split's readers may be given. */
export function novelsOf(world: World, split: Split): LibraryNovel[] {
  if (!splitsByWork(world.novels.length)) return world.novels;
  return world.novels.filter((novel) => splitFor(world, novel, String) === split);
}
