import * as z from "zod";
import { Count, Share } from "./common.ts";
import { AXES, Axis, ChapterTraits, ContentFeatures, Hook, SceneClass } from "./novels.ts";

/** For each axis, the tag for: too little of it, too much, pleasantly little, pleasantly much. */
const STANCE_TAGS = {
  pacing_speed: ["pacing_slow", "pacing_rushed", "pacing_unhurried", "pacing_brisk"],
  agency: ["lead_passive", "lead_overbearing", "lead_observant", "lead_decisive"],
  female_agency: ["women_sidelined", "women_overplayed", "men_in_focus", "women_in_charge"],
  lore_density: ["lore_thin", "lore_heavy", "lore_light", "lore_rich"],
  continuity_risk: ["cast_stale", "cast_jumps", "cast_consistent", "cast_fresh"],
  tension: ["tension_flat", "tension_stressful", "tension_restful", "tension_gripping"],
  dialogue: ["dialogue_scarce", "dialogue_endless", "narration_absorbing", "dialogue_lively"],
  sentiment: ["mood_bleak", "mood_saccharine", "mood_poignant", "mood_warm"],
} as const;

/** The complaint about a want of each part of craft: fluency, variety, cohesion and follows. */
export const FLAWS = ["garbled", "padded", "disjointed", "disconnected"] as const;
export type Flaw = (typeof FLAWS)[number];

export const STATE_REMARKS = [
  "confusing",
  "repetitive",
  "want_next",
  "good_payoff",
  "thread_dropped",
] as const;

/** What a reader can report besides a taste. */
export const Remark = z.enum([...STATE_REMARKS, ...FLAWS]);
export type Remark = z.infer<typeof Remark>;

export type StanceTag = (typeof STANCE_TAGS)[Axis][number];
export const Tag = z.enum([...AXES.flatMap((axis) => STANCE_TAGS[axis]), ...Remark.options]);
export type Tag = z.infer<typeof Tag>;

/** What a tag says. `axis` is a position in AXES; `sign` is 1 if the reader wants more of it, else -1. */
export type Stance = { tag: StanceTag; axis: number; high: boolean; liked: boolean; sign: 1 | -1 };

export const STANCES: Stance[] = AXES.flatMap((name, axis) =>
  STANCE_TAGS[name].map((tag, position): Stance => {
    const high = position % 2 === 1;
    const liked = position >= 2;
    return { tag, axis, high, liked, sign: high === liked ? 1 : -1 };
  }),
);

export function stanceOn(axis: number, high: boolean, liked: boolean): Stance {
  return STANCES[axis * 4 + (liked ? 2 : 0) + (high ? 1 : 0)];
}

export const Direction = z.enum(["more", "less"]);
export type Direction = z.infer<typeof Direction>;

export const ExplicitFeedback = z.strictObject({
  rating: z.int().min(1).max(5).nullable().describe("Stars, or null if the reader gave none."),
  like: z.boolean(),
  favorite: z.boolean(),
  tags: z.array(Tag).describe("Reactions picked from a fixed menu."),
  comment: z.string().nullable().describe("In the novel's language, or null."),
  prior_feedback_fulfilled: z
    .boolean()
    .nullable()
    .describe("Whether this chapter answered the last turn's complaint. Null if there was none."),
  stated_preferences: z
    .array(z.strictObject({ axis: Axis, direction: Direction }))
    .describe("What the reader says they want, on signing up or when asked. Not always true."),
});
export type ExplicitFeedback = z.infer<typeof ExplicitFeedback>;

export const ImplicitFeedback = z.strictObject({
  dwell_time_sec: z.number().nonnegative().describe("Time with the chapter open, idle time included."),
  fast_swipe: z.boolean().describe("The reader skimmed."),
  reread: z.boolean().describe("The reader scrolled back."),
  continue_next: z.boolean().describe("The reader asked for another chapter, whether or not there is one."),
  scroll_depth: Share.describe("How far down the chapter the reader got."),
});
export type ImplicitFeedback = z.infer<typeof ImplicitFeedback>;

/** One turn, as an agent sees it. */
export const ObservedEvent = z.strictObject({
  turn: z.int().positive().describe("From 1."),
  chapter_id: z.string(),
  chapter_index: z.int().positive().describe("The chapter's position in the novel, from 1."),
  length: Count.describe("Words in English, characters in Chinese."),
  scene_class: SceneClass,
  content_features: ContentFeatures.describe("Each from 0 to 1; a typical chapter has 0.5."),
  hook: Hook.describe("How the chapter ends."),
  names: ChapterTraits.shape.names,
  paragraph_refs: z
    .array(z.string())
    .describe("The paragraphs that the tags and comment point at; else the chapter's most marked one."),
  observed_feedback: z.strictObject({ explicit: ExplicitFeedback, implicit: ImplicitFeedback }),
});
export type ObservedEvent = z.infer<typeof ObservedEvent>;
