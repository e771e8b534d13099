import type { Calibration } from "../../../schemas/calibration.ts";
import type { Regime } from "../../../schemas/manifest.ts";
import type { LibraryNovel } from "../../../schemas/novels.ts";
import { sha256 } from "../../digest.ts";
import { type Stream, streamOf } from "../reader/draws.ts";
import { type ModelOptions, type ReaderModel, readerModel } from "../reader/model.ts";

/** All that a simulation depends on. A release holds enough to rebuild it. Novels are in `novel_id` order. */
export type World = {
  seed: number;
  regime: Regime;
  max_turns: number;
  calibration: Calibration;
  novels: LibraryNovel[];
};

export type SimulationOptions = ModelOptions & {
  /** Another name gives other people from the same seed. The released readers are "readers". */
  population?: string;
};

/** A world, ready to be read in. Making one is cheap. */
export type Simulation = { world: World; model: ReaderModel; stream: Stream };

export function simulationOf(world: World, options: SimulationOptions = {}): Simulation {
  return {
    world,
    model: readerModel(world.calibration, options),
    stream: streamOf(world.seed, options.population ?? "readers"),
  };
}

/** Hashes, so that an id says nothing about the reader. */
export function idsOf(seed: number, reader: number): { trajectory_id: string; user_id: string } {
  const hex = sha256(`ids:${seed}:${reader}`);
  return { trajectory_id: `t_${hex.slice(0, 16)}`, user_id: `u_${hex.slice(16, 32)}` };
}
