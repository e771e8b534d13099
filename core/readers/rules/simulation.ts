import type { Calibration } from "../../../schemas/calibration.ts";
import type { Split } from "../../../schemas/common.ts";
import type { Regime, SplitBy } from "../../../schemas/manifest.ts";
import type { LibraryNovel } from "../../../schemas/novels.ts";
import { sha256 } from "../../digest.ts";
import { Channel, Draws, type Stream, streamOf } from "../../math/draws.ts";
import type { Seat } from "../reader.ts";
import { novelSplits, splitOf, splitsByWork } from "../splits.ts";
import type { ModelOptions } from "./model.ts";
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
  staying?: boolean;
};

/** A world with its reader model and its stream of draws. Making one is cheap. */
export type Simulation = {
  world: World;
  model: ReaderModel;
  stream: Stream;
  staying: boolean;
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
    staying: options.staying ?? false,
    nameOf: (reader) => `u_${sha256(`ids:${world.seed}:${reader}`).slice(16, 32)}`,
  };
}

export type SeatOptions = {
  /** The novels that the reader's is drawn from. By default, the world's. */
  novels?: readonly LibraryNovel[];
  /** How long the reading lasts if the reader stays. By default, to the last chapter or `max_turns`. */
  turns?(novel: LibraryNovel): number;
  /** In place of the split that the novel or the reader would give. */
  split?: Split;
  anyOrder?: boolean;
};

export function seatOf(simulation: Simulation, reader: number, options: SeatOptions): Seat {
  const { world, stream, staying, nameOf, secret } = simulation;
  const open = new Draws(stream, reader);
  const novels = options.novels ?? world.novels;
  const novel = novels[open.below(novels.length, 0, Channel.novel)];
  const split = options.split ?? splitFor(world, novel, () => nameOf(reader));
  // Each secret reader has a stream of their own, so that working out one tells nothing of the next.
  const draws = secret && split === "test" ? new Draws(streamOf(reader, secret), 0) : open;
  const turns = options.turns?.(novel) ?? Math.min(world.max_turns, novel.chapters.length);
  return { calibration: world.calibration, novel, split, turns, draws, staying, anyOrder: options.anyOrder };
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
