// Lets readers read, and writes their feedback with its gold.
import { CALIBRATE, planShards } from "../calibrate/stage.ts";
import type { ShardInput } from "../calibrate/world-file.ts";
import type { Stage } from "../stage.ts";
import { Parts, unlessReused } from "../stage.ts";

/** Readers a shard, by the size of the build: small enough to use every core, large enough to keep files few. */
const SHARD_SIZES = [
  { upTo: 2_000, readers: 250 },
  { upTo: 20_000, readers: 500 },
  { upTo: 200_000, readers: 1_000 },
  { upTo: 500_000, readers: 5_000 },
  { upTo: Number.POSITIVE_INFINITY, readers: 10_000 },
];

const READERS_A_SECOND = 100;
/** Of all tables together, compressed. */
const BYTES_A_TRAJECTORY = 8000;

export const SIMULATE: Stage<ShardInput, Parts> = {
  name: "simulate",
  phase: "derive",
  reads: [CALIBRATE],
  releases: ["parts"],
  result: Parts,
  plan(view) {
    const { trajectories } = view.request.manifest.simulation;
    return planShards(view, trajectories, shardSize(trajectories));
  },
  estimate(outlook) {
    const { trajectories: readers } = outlook.view.request.manifest.simulation;
    const work = unlessReused(outlook, Math.ceil(readers / shardSize(readers)), readers / READERS_A_SECOND);
    return { ...work, bytes: readers * BYTES_A_TRAJECTORY };
  },
  assumes: `A function simulates ${READERS_A_SECOND} readers a second, and a trajectory takes ${BYTES_A_TRAJECTORY / 1000} kB.`,
};

export function shardSize(trajectories: number): number {
  return SHARD_SIZES.filter(({ upTo }) => trajectories <= upTo)[0].readers;
}
