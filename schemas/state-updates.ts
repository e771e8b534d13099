import * as z from "zod";
import { Language, Share } from "./common.ts";
import { Direction, ObservedEvent } from "./feedback.ts";
import { Axis, byAxis } from "./novels.ts";
import { Cause, ReaderState } from "./trajectories.ts";
import { AgentState, Component, Layer, NoUpdateReason, Probes, Scope, Update } from "./updates.ts";

export const PreferenceUpdate = z.strictObject({
  axis: Axis,
  direction: Direction,
  change: z.enum(["learned", "reversed", "withdrawn"]),
  scope: Scope,
  layer: Layer,
  confidence: Share,
});
export type PreferenceUpdate = z.infer<typeof PreferenceUpdate>;

export const Hindsight = z.strictObject({
  utility: z.number(),
  taste: byAxis(z.number()).describe("The reader's true tastes after this turn, in this scene class."),
  reader_state: ReaderState,
  verdicts: z
    .array(z.strictObject({ update_id: z.string(), correct: z.boolean() }))
    .describe("For each gold update, whether the hidden state bore it out."),
});
export type Hindsight = z.infer<typeof Hindsight>;

export const Phenomenon = z.enum([
  ...Cause.options,
  "cold_start",
  "after_flip",
  "explicit_taste",
  "implicit_taste",
  "contextual_taste",
  "created_taste",
  "behaviour_only",
  "skim",
  "leaving",
]);
export type Phenomenon = z.infer<typeof Phenomenon>;

/** A model's inputs are `history` and `agent_state_before`. Everything after them gives the answer away. */
export const StateUpdateExample = z.strictObject({
  example_id: z.string(),
  trajectory_id: z.string(),
  novel_id: z.string(),
  language: Language,
  turn: z.int().positive(),
  history: z.array(ObservedEvent).min(1).describe("Input: every observed turn up to and including this one."),
  agent_state_before: AgentState.describe("Input: the earlier gold updates that are still in force."),
  gold_preference_update: z
    .array(PreferenceUpdate)
    .describe("Label: what changed in the belief about taste."),
  gold_agent_state_update: z.array(Update).describe("Label: the updates. Empty for no update."),
  no_update_reason: NoUpdateReason.describe("Label: why there is no update, or an empty string."),
  component_targets: z.array(Component).describe("Label: the components that the updates touch."),
  future_probes: Probes.describe("Chapters that test the first update."),
  hidden_hindsight: Hindsight.describe("What was true. For auditing gold, never an input."),
  phenomena: z.array(Phenomenon).describe("For slicing results. Drawn from hidden state, so never an input."),
  weight: z
    .number()
    .min(0)
    .describe(
      "The turns that this example stands for: 0 if its reader was sought out for it. Never an input.",
    ),
});
export type StateUpdateExample = z.infer<typeof StateUpdateExample>;
