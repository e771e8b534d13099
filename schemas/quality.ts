import * as z from "zod";
import { Count, Share } from "./common.ts";

export const CheckStatus = z.enum(["pass", "fail", "too_few_rows"]);
export type CheckStatus = z.infer<typeof CheckStatus>;

/** One figure of a check. It passes if it lies within the bounds that are not null. */
export const CheckPart = z.strictObject({
  name: z.string(),
  value: z.number().nullable().describe("Null if there was nothing to measure."),
  min: z.number().nullable(),
  max: z.number().nullable(),
  rows: Count.describe("What the value was measured on."),
  rows_needed: Count,
  status: CheckStatus,
});
export type CheckPart = z.infer<typeof CheckPart>;

export const Check = z.strictObject({
  id: z.int().positive(),
  name: z.string().describe("What the check guards against."),
  value: z.number().nullable().describe("That of the first part."),
  threshold: z.string().describe("Every part's bounds, in order, such as '≤ 0.3; ≥ 0.15'."),
  status: CheckStatus.describe("fail if any part fails, else too_few_rows if any part has too few."),
  parts: z.array(CheckPart).min(1),
});
export type Check = z.infer<typeof Check>;

const Mix = z.array(z.strictObject({ name: z.string(), count: Count, share: Share }));

export const QualitySummary = z.strictObject({
  readers: Count,
  turns: Count,
  examples: Count,
  ratings: z.array(z.strictObject({ stars: z.int(), count: Count, simulated: Share, target: Share })),
  retention: z
    .array(z.strictObject({ turn: z.int(), readers: Count, retained: Share }))
    .describe(
      "`retained` is the chance of not having left before the turn. Finishing a novel is not leaving.",
    ),
  dwell: z
    .array(z.strictObject({ from_sec: Count, to_sec: Count.nullable(), count: Count }))
    .describe("The last bin has no upper end."),
  labels: Mix.describe("Examples by the component of their first update, or no_update."),
  operations: Mix.describe("Gold updates on all turns, by operation."),
  borne_out: z
    .array(z.strictObject({ operation: z.string(), target: z.string(), updates: Count, share: Share }))
    .describe("Of the gold updates on all turns, the share that the reader's hidden state bore out."),
  prototypes: Mix.describe("Readers by prototype."),
});
export type QualitySummary = z.infer<typeof QualitySummary>;

/** quality.json. */
export const Quality = z.strictObject({
  simulator_version: z.int().positive(),
  checks: z.array(Check),
  summary: QualitySummary,
});
export type Quality = z.infer<typeof Quality>;
