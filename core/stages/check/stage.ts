// Runs the quality checks, and adds up the leaderboard.

import { CALIBRATE } from "../calibrate/stage.ts";
import { EVALUATE } from "../evaluate/stage.ts";
import { SIMULATE, shardSize } from "../simulate/stage.ts";
import type { Stage } from "../stage.ts";
import { Documents, resultOf, resultsOf, unlessReused } from "../stage.ts";
import type { CheckInput } from "./run.ts";

/** The quality checks read this many readers at most, so their cost does not grow with the build. */
const QUALITY_READERS = 10_000;

export const CHECK: Stage<CheckInput, Documents> = {
  name: "check",
  phase: "derive",
  reads: [CALIBRATE, SIMULATE, EVALUATE],
  releases: ["documents"],
  batches: 1,
  large: true,
  openedByPlan: true,
  result: Documents,
  async plan(view) {
    const { trajectories } = view.request.manifest.simulation;
    const readers = Math.min(trajectories, QUALITY_READERS);
    const shards = (await resultsOf(view, SIMULATE)).slice(0, Math.ceil(readers / shardSize(trajectories)));
    const { world } = await resultOf(view, CALIBRATE);
    const scores = (await resultsOf(view, EVALUATE)).map((shard) => shard.scores);
    return [{ input: { world, readers, parts: shards.flatMap(({ parts }) => parts), scores } }];
  },
  estimate: (outlook) => unlessReused(outlook, 1, 10),
};
