// Plays the built-in agents in the closed loop, if the manifest has `evaluation`.

import * as z from "zod";
import { Output } from "../../../schemas/common.ts";
import { CALIBRATE, planShards } from "../calibrate/stage.ts";
import type { Stage } from "../stage.ts";
import { unlessReused } from "../stage.ts";
import { TRAIN, trainedWeights } from "../train/stage.ts";
import type { EvaluateInput } from "./run.ts";

/** Each of these readers meets every agent, so a shard of them is as much work as a far larger simulate shard. It is even, to part no pair. */
const SHARD = 250;

const READERS_A_SECOND = 20;

/** The one variable that a deployed function can read a secret seed from. */
export const AWS_SECRET_SEED = "SECRET_SEED";

export const EVALUATE: Stage<EvaluateInput, { scores: Output }> = {
  name: "evaluate",
  phase: "derive",
  reads: [CALIBRATE, TRAIN],
  result: z.object({ scores: Output }),
  secrets: [AWS_SECRET_SEED],
  async plan(view) {
    const { readers = 0, ...secret } = view.request.manifest.evaluation ?? {};
    const model = await trainedWeights(view);
    return (await planShards(view, readers, SHARD)).map(({ input, identity }) => ({
      input: { ...input, secret, model },
      identity: { ...identity, secret, model: model?.sha256 },
    }));
  },
  estimate(outlook) {
    const { readers = 0 } = outlook.view.request.manifest.evaluation ?? {};
    return unlessReused(outlook, Math.ceil(readers / SHARD), readers / READERS_A_SECOND);
  },
  assumes: `A function evaluates ${READERS_A_SECOND} readers a second.`,
};
