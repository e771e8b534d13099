import * as z from "zod";
import { Language } from "./common.ts";
import { ObservedEvent } from "./feedback.ts";

export const SingleTurn = z.strictObject({
  trajectory_id: z.string(),
  novel_id: z.string(),
  language: Language,
  turn: z.int().positive().describe("The turn to predict."),
  history: z.array(ObservedEvent).describe("Input: every turn before it."),
  chapter: ObservedEvent.omit({ turn: true, paragraph_refs: true, observed_feedback: true }).describe(
    "Input: what is read on it.",
  ),
  observed_feedback: ObservedEvent.shape.observed_feedback.describe("Label: the feedback on that chapter."),
  weight: z
    .number()
    .positive()
    .describe("Label: what the row counts for in a mean. Below 1 only where the reader left."),
});
export type SingleTurn = z.infer<typeof SingleTurn>;
