// The lines of the file that `score` takes. Other fields may be there, and are passed over.
import * as z from "zod";
import { Share } from "./common.ts";
import { Operation, Scope, Target } from "./updates.ts";

/** Any other field of an update may hold anything: a value that gold cannot have is wrong, and no error. */
export const ScoredUpdate = z.looseObject({
  target: Target,
  operation: Operation,
  scope: Scope.nullish().transform((scope) => scope ?? "none"),
});
export type ScoredUpdate = z.infer<typeof ScoredUpdate>;

/** An empty list predicts no update. */
export const UpdatePrediction = z.object({ example_id: z.string(), updates: z.array(ScoredUpdate) });
export type UpdatePrediction = z.infer<typeof UpdatePrediction>;

const Stars = z
  .array(Share)
  .length(5)
  .refine((chances) => Math.abs(chances.reduce((a, b) => a + b) - 1) <= 0.03, "must add up to 1");

export const TurnPrediction = z
  .object({
    trajectory_id: z.string(),
    turn: z.int().positive(),
    rating: z
      .union([z.number().min(1).max(5), Stars], "must be 1 to 5, or five chances that add up to 1")
      .nullish(),
    continue_next: z
      .union([z.boolean().transform(Number), Share], "must be true, false or a chance")
      .nullish(),
    dwell_time_sec: z.number().positive().nullish(),
    log_dwell: z.object({ mean: z.number(), sd: z.number().positive() }).nullish(),
  })
  .refine(
    (line) =>
      [line.rating, line.continue_next, line.dwell_time_sec, line.log_dwell].some(
        (given) => given !== undefined,
      ),
    "has none of rating, continue_next, dwell_time_sec and log_dwell",
  );
export type TurnPrediction = z.infer<typeof TurnPrediction>;

export const PairPrediction = z.object({ pair_id: z.string(), chosen: z.string() });
export type PairPrediction = z.infer<typeof PairPrediction>;
