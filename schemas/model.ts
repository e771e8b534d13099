// The learned reader: what it is asked to do, what it reads, and what a model says of itself.
import * as z from "zod";
import { Count, Language, Sha256, type Split } from "./common.ts";
import { ExplicitFeedback, ImplicitFeedback, ObservedEvent } from "./feedback.ts";

export const MODEL_FOLDER = "model/";
export const CONFIG_FILE = "config.json";
export const WEIGHTS_FILE = "model.safetensors";
export const METRICS_FILE = "metrics.json";

/** `train` in a manifest. */
export const TrainSettings = z.strictObject({
  epochs: z.int().min(1).max(200).default(12),
  /** The first rows that hold this many turns are learned from. The other two splits get a quarter as many. */
  sample_turns: z.int().min(100).max(1_000_000).default(300_000),
  /** For each experiment with the simulator: counterfactuals, the second closed loop and the bandit. */
  trial_readers: z.int().min(0).max(2_000).default(400),
});
export type TrainSettings = z.infer<typeof TrainSettings>;

export function turnsWanted(split: Split, sampleTurns: number): number {
  return split === "train" ? sampleTurns : sampleTurns / 4;
}

const { rating, like, favorite, tags, comment, prior_feedback_fulfilled, stated_preferences } =
  ExplicitFeedback.shape;
const { dwell_time_sec, fast_swipe, reread, continue_next, scroll_depth } = ImplicitFeedback.shape;

/** What was not logged is null or absent. */
const LoggedFeedback = z.object({
  explicit: z.object({
    rating: rating.optional(),
    like: like.nullish(),
    favorite: favorite.nullish(),
    tags: tags.nullish(),
    comment: comment.optional(),
    prior_feedback_fulfilled: prior_feedback_fulfilled.optional(),
    stated_preferences: stated_preferences.nullish(),
  }),
  implicit: z.object({
    dwell_time_sec: dwell_time_sec.nullish(),
    fast_swipe: fast_swipe.nullish(),
    reread: reread.nullish(),
    continue_next: continue_next.nullish(),
    scroll_depth: scroll_depth.nullish(),
  }),
});
export type LoggedFeedback = z.infer<typeof LoggedFeedback>;

const { turn, chapter_index, length, scene_class, content_features, hook, names } = ObservedEvent.shape;

const LoggedEvent = z.object({
  turn,
  chapter_index,
  length,
  scene_class,
  content_features,
  hook,
  names,
  observed_feedback: LoggedFeedback.nullish(),
});
export type LoggedEvent = z.infer<typeof LoggedEvent>;

/** All that the model reads of a row of observations, simulated or human. */
export const LoggedReading = z.object({
  trajectory_id: z.string(),
  language: Language,
  events: z
    .array(LoggedEvent, "must be a list of turns, as in a row of `observations`")
    .min(1, "must hold at least one turn")
    .refine(
      (all) => all.every((one, at) => at === 0 || one.turn > all[at - 1].turn),
      "must be in order of turn",
    ),
});
export type LoggedReading = z.infer<typeof LoggedReading>;

/** One line of `predict`. */
export type Prediction = {
  trajectory_id: string;
  turn: number;
  /** The chances of one to five stars, if the turn is rated. */
  rating: number[];
  like: number;
  favorite: number;
  continue_next: number;
  fast_swipe: number;
  reread: number;
  /** Of the natural logarithm of seconds. */
  log_dwell: { mean: number; sd: number };
};

/** The columns of the network's inputs, and of its `chances`. */
export const FeatureSet = z.object({
  chapter: z.array(z.string()),
  feedback: z.array(z.string()),
  chances: z.array(z.string()),
});
export type FeatureSet = z.infer<typeof FeatureSet>;

export const ModelConfig = z.object({
  model_type: z.literal("esus"),
  /** Rises when the network, or the meaning of a feature, changes. */
  model_version: z.int(),
  features: FeatureSet,
  weights_sha256: Sha256,
  training: z.object({
    seed: Count,
    settings: z.object(TrainSettings.shape),
    chosen_epoch: Count,
    readings: Count,
    turns: Count,
    pairs: Count,
    /** Of the numbers that were learned from and chosen by. */
    sample_sha256: Sha256,
    /** The `weights_sha256` of the model that training began from. */
    continued_from: Sha256.nullable(),
  }),
  /** The ids of the personal sources that it, or a model that it continues, has learned from. */
  personal_sources: z.array(z.string()),
});
export type ModelConfig = z.infer<typeof ModelConfig>;
