import * as z from "zod";
import { Count } from "./common.ts";

const Interval = z
  .array(z.number())
  .length(2)
  .nullable()
  .describe("95%, by bootstrap over novels and their readers.");

/** Null where there was nothing to measure. */
export const Estimate = z.object({ value: z.number().nullable(), interval: Interval });
export type Estimate = z.infer<typeof Estimate>;

export const Gain = z.object({
  readers: Count,
  return: z.number().nullable(),
  dstg: z.number().nullable(),
  ndstg: z.number().nullable(),
  return_interval: Interval,
  dstg_interval: Interval,
  ndstg_interval: Interval,
  /** The same two, over what the agent chose for another reader. Before simulator version 3, over `feedback-blind`. */
  personal_dstg: z.number().nullable(),
  personal_ndstg: z.number().nullable(),
  personal_dstg_interval: Interval,
  personal_ndstg_interval: Interval,
});
export type Gain = z.infer<typeof Gain>;

export const METRICS = [
  "expectation_alignment",
  "divergence",
  "continuity_risk",
  "anti_probe_harm",
  "flip_recovery_turns",
  "rollback_correctness",
  "ask_rate",
  "recap_rate",
  "rules_on_noise",
] as const;
export type Metric = (typeof METRICS)[number];

export const Standing = z.object({
  ...Gain.shape,
  metrics: z.record(z.enum(METRICS), Estimate),
  slices: z.array(z.object({ name: z.string(), ...Gain.shape })),
});
export type Standing = z.infer<typeof Standing>;

/** leaderboard.json. */
export const Leaderboard = z.object({
  simulator_version: z.int(),
  readers: Count,
  discount: z.number(),
  utility_offset: z.number(),
  agents: z.array(
    z.object({
      name: z.string(),
      planner: z.boolean(),
      ...Standing.shape,
      /** The highest nDSTG but the oracle's, less this agent's, on the same readers. From simulator version 3. */
      behind_best: Estimate.optional(),
      /** Its nDSTG less that of the agent after it in that order, on the same readers. From simulator version 3. */
      ahead_of_next: Estimate.extend({ agent: z.string() }).optional(),
    }),
  ),
  /** Each is one agent's nDSTG less another's, on the same readers. */
  contrasts: z.array(z.object({ name: z.string(), readers: Count, ...Estimate.shape })),
});
export type Leaderboard = z.infer<typeof Leaderboard>;
