// Plays the built-in agents in the closed loop, if the manifest has `evaluation`.

import * as z from "zod";
import { Output } from "../../../schemas/common.ts";
import { CALIBRATE, planShards } from "../calibrate/stage.ts";
import type { ShardInput } from "../calibrate/world-file.ts";
import type { Stage } from "../stage.ts";
import { unlessReused } from "../stage.ts";

/** Each of these readers meets every agent, so a shard of them is as much work as a far larger simulate shard. */
const SHARD = 250;

const READERS_A_SECOND = 20;

export const EVALUATE: Stage<ShardInput, { scores: Output }> = {
  name: "evaluate",
  phase: "derive",
  reads: [CALIBRATE],
  result: z.object({ scores: Output }),
  plan: (view) => planShards(view, view.request.manifest.evaluation?.readers ?? 0, SHARD),
  estimate(outlook) {
    const { readers = 0 } = outlook.view.request.manifest.evaluation ?? {};
    return unlessReused(outlook, Math.ceil(readers / SHARD), readers / READERS_A_SECOND);
  },
  assumes: `A function evaluates ${READERS_A_SECOND} readers a second.`,
};
