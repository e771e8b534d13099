import * as z from "zod";
import { Language, Share } from "./common.ts";
import { ObservedEvent } from "./feedback.ts";
import { Axis, SceneClass } from "./novels.ts";
import { NoUpdateReason, Probes, Update } from "./updates.ts";

const Taste = z.number().min(-1).max(1);

export const ReaderProfile = z.strictObject({
  fast_pacing: Taste.describe("Taste for pacing_speed."),
  agency: Taste,
  female_agency: Taste,
  lore: Taste.describe("Taste for lore_density."),
  consistency: Taste.describe("Distaste for continuity_risk."),
  tension: Taste,
  dialogue: Taste,
  sentiment: Taste.describe("Taste for a bright mood over a dark one."),
});
export type ReaderProfile = z.infer<typeof ReaderProfile>;

export const ReaderTraits = z.strictObject({
  prototype: z.string().describe("The prototype in calibration.json that the tastes were drawn around."),
  rating_bias: z.number().describe("Added to utility before it is cut into stars."),
  reading_speed: z.number().positive().describe("Words or Chinese characters a minute."),
  talkativeness: z.number().nonnegative().describe("Multiplies the chance of a tag or comment."),
  sarcasm: Share.describe("The chance that a complaint is worded as praise."),
  patience: Share.describe("A patient reader waits longer for a payoff and leaves less readily."),
  implicit_axes: z.array(Axis).describe("Tastes that the reader never voices."),
  contextual_axes: z
    .array(z.strictObject({ axis: Axis, reversed_in: SceneClass }))
    .describe("Tastes that reverse in one scene class."),
  flips: z
    .array(z.strictObject({ axis: Axis, turn: z.int().positive() }))
    .describe("A taste that reverses for good from that turn on. At most one."),
});
export type ReaderTraits = z.infer<typeof ReaderTraits>;

export const ReaderState = z.strictObject({
  trust: Share,
  fatigue: Share,
  confusion: Share,
  attention: Share,
  expectations: z.array(z.string()).max(3).describe("Open hooks, as kind:thread."),
  created_tastes: z
    .array(z.strictObject({ axis: Axis, weight: z.number() }))
    .describe("A taste that a good payoff created, until its arc ends. At most one."),
});
export type ReaderState = z.infer<typeof ReaderState>;

/** What really lay behind a turn's feedback. */
export const Cause = z.enum([
  "flip",
  "payoff",
  "broken_expectation",
  "overexposure",
  "confusion",
  "sarcasm",
  "wrong_axis",
  "misclick",
  "false_statement",
  "idle",
  "poor_craft",
]);
export type Cause = z.infer<typeof Cause>;

export const TrajectoryEvent = z.strictObject({
  ...ObservedEvent.shape,
  hidden_utility: z.number().describe("How much the reader enjoyed the chapter. 0 is indifference."),
  hidden_reader_state_after: ReaderState,
  hidden_causes: z.array(Cause).describe("What really lay behind this turn's feedback, besides taste."),
  gold_agent_state_update: z
    .array(Update)
    .describe("What the feedback so far supports. Empty for no update."),
  gold_no_update_reason: NoUpdateReason.describe("An empty string if there is an update."),
  future_probes: Probes.describe("Chapters that test the first update."),
});
export type TrajectoryEvent = z.infer<typeof TrajectoryEvent>;

const heading = {
  trajectory_id: z.string().describe("Opaque, except that one reader's ids sort in the order of reading."),
  user_id: z.string().describe("Opaque. The reader is simulated."),
  novel_id: z.string(),
  language: Language,
  source: z.string().describe("The novel's source id, two colons, and its file name."),
  license_class: z.string(),
};

export const Observation = z.strictObject({ ...heading, events: z.array(ObservedEvent).min(1) });
export type Observation = z.infer<typeof Observation>;

export const Trajectory = z.strictObject({
  ...heading,
  hidden_initial_reader_profile: ReaderProfile.describe("Tastes before the first chapter, from -1 to 1."),
  hidden_reader_traits: ReaderTraits,
  dynamic_reader_model_note: z.string(),
  events: z.array(TrajectoryEvent).min(1),
});
export type Trajectory = z.infer<typeof Trajectory>;
