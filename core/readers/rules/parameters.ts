import type { Parameter } from "../../../schemas/calibration.ts";
import type { Regime } from "../../../schemas/manifest.ts";

type Entry = [value: number | Record<Regime, number>, meaning: string, citation?: string];

const BRYSBAERT = "Brysbaert 2019, How many words do we read per minute?";

/** Every number of the reader model. One without a citation is assumed, unless a build fits it. */
const TABLE = {
  // Who the reader is
  words_per_minute: [260, "Silent reading of English fiction.", BRYSBAERT],
  characters_per_minute: [380, "Silent reading of Chinese fiction."],
  speed_log_sd: [
    0.39,
    "Spread of the logarithm of reading speed.",
    "Measured in the data of Vuorinen, Tatler and Keller 2024: 60 people with e-readers",
  ],
  rating_bias_sd: [0.48, "Spread of readers' rating bias, in units of one reader's own spread."],
  talkativeness_log_sd: [0.5, "Spread of how often readers tag or comment."],
  sarcastic_readers: [0.2, "Share of readers who are ever sarcastic."],
  sarcasm_rate: [0.25, "Share of their written complaints that are worded as praise."],
  personal_taste_sd: [0.3, "Spread of a taste around the reader's prototype."],
  implicit_share: [0.25, "Share of tastes that are never voiced."],
  contextual_share: [0.12, "Share of tastes that reverse in one scene class."],
  flip_share: [0.25, "Share of readers whose strongest taste reverses midway."],
  flip_window: [0.3, "The middle share of a reading in which that happens."],
  statement_share: [0.3, "Share of readers who state a preference on signing up."],
  false_statement_rate: [0.15, "Share of stated preferences that are the opposite of the truth."],
  answer_rate: [0.8, "Chance that a reader answers an agent's question."],

  // Utility
  taste_weight: [0.5, "Utility of a full taste met by a feature one deviation from typical."],
  novel_appeal_sd: [0.25, "Spread of what all readers find in a novel, beyond its features."],
  payoff_weight: [0.45, "Utility of paying a hook of full strength."],
  broken_weight: [0.7, "Utility lost when a hook of full strength falls due unpaid."],
  confusion_weight: [0.7, "Utility lost to complete confusion."],
  overexposure_weight: [0.8, "Utility lost to more of what the reader has had too much of."],
  fatigue_weight: [0.4, "Utility lost to complete fatigue."],
  trust_weight: [0.6, "Utility between no trust and complete trust."],
  fluency_weight: [3, "Utility lost to a text that is no language."],
  variety_weight: [5, "Utility lost to a text that only repeats."],
  cohesion_weight: [2, "Utility lost to paragraphs that do not belong together."],
  follows_weight: [1, "Utility lost to a chapter that does not go on from the last."],
  best_match: [
    2.75,
    "Deviations towards a reader's tastes beyond which they gain no more. Few real chapters go further.",
  ],
  recap_cost: [0.08, "Utility lost to sitting through a recap."],
  question_cost: [0.08, "Utility lost to being asked a question."],
  baseline_utility: [0.3, "Utility of a typical chapter to a fresh reader."],

  // Moving state
  initial_trust: [0.6, "Trust before the first chapter."],
  trust_per_utility: [0.03, "Trust gained for each unit of utility."],
  trust_per_response: [0.07, "Trust gained when a complaint is answered, and lost when it is not."],
  trust_per_broken: [0.08, "Trust lost when a hook of full strength falls due unpaid."],
  trust_recovery: [0.08, "Share of the way back to its initial value that trust goes each turn."],
  response_margin: [0.5, "Deviations that a feature must move by to answer a complaint."],
  fatigue_carry: [0.75, "Share of fatigue that lasts to the next chapter."],
  fatigue_per_chapter: [0.08, "Fatigue from a typical chapter."],
  fatigue_per_tension: [0.04, "Further fatigue for each deviation of tension."],
  typical_minutes: [12, "Reading time of a typical chapter. Fatigue grows with the root of the time."],
  confusion_carry: [0.5, "Share of confusion that lasts to the next chapter."],
  confusion_per_continuity: [0.25, "Confusion for each deviation of continuity risk above typical."],
  confusion_per_lore: [0.06, "Confusion for each deviation of lore above typical."],
  recap_relief: [0.7, "Share of confusion that a recap removes."],
  initial_attention: [0.9, "Attention of a fresh reader."],
  attention_per_fatigue: [0.6, "Attention lost to complete fatigue."],
  attention_per_hook: [0.08, "Attention gained for each open expectation."],
  attention_sd: [0.08, "Spread of attention from turn to turn."],
  exposure_carry: [0.6, "Share of recent exposure that lasts to the next chapter."],
  exposure_tolerance: [0.4, "Recent exposure, in deviations from the novel's norm, that does not tire."],
  hook_pull: [1.3, "A hook opens an expectation with this times its strength times attention."],
  shortest_wait: [2, "Turns that the least patient reader waits for a payoff."],
  longest_wait: [5, "Turns that the most patient reader waits."],
  good_payoff_utility: [0.6, "Utility above which a payoff can create a taste."],
  created_taste_rate: [0.5, "Chance that it does."],
  created_taste: [0.5, "Strength of the taste that it creates, for that chapter's most marked axis."],
  arc_turns: [6, "Turns that a created taste lasts."],

  // Explicit feedback
  rating_rate: [{ panel: 0.6, wild: 0.05 }, "Share of turns that are rated."],
  rating_noise_sd: [0.55, "Noise between utility and a rating."],
  novel_noise_sd: [0, "Noise that one reader adds to all their ratings of one novel."],
  misclick_rate: [0.02, "Share of ratings that land on a star at random."],
  like_rate: [
    { panel: 0.3, wild: 0.1 },
    "Chance of a like for a chapter worth four stars; twice that for five.",
  ],
  stray_like_share: [0.04, "Adds this share of that chance in any chapter, for likes by habit or by a slip."],
  gesture_noise_sd: [
    0.6,
    "Noise between the stars that a chapter is worth to a rating, and to a like or favourite.",
  ],
  favorite_share: [0.2, "Share of five-star likes that are also favourites."],
  unliked_favorite: [0.25, "Multiplies that chance where there is no like."],
  bookmark_rate: [0.003, "Chance of a favourite that only keeps the reader's place, in any chapter."],
  voice_rate: [{ panel: 0.3, wild: 0.02 }, "Share of turns that are tagged or commented on."],
  tag_only_share: [0.3, "Share of those with a tag and no comment."],
  comment_only_share: [0.3, "Share of those with a comment and no tag."],
  chatter_share: [0.3, "Share of comments beside a tag that say nothing about taste."],
  noticeable_level: [0.4, "Deviations from typical at which a feature can be remarked on."],
  noticeable_effect: [0.08, "Utility that a taste must add or take away to be remarked on."],
  noticeable_state: [0.17, "The same for a state, such as confusion."],
  no_stance_weight: [0.12, "Weight of naming no taste, against each taste's effect on utility."],
  no_remark_weight: [0.7, "Weight of reporting no state, against each state's effect on utility."],
  hook_remark_weight: [0.4, "Weight of wanting the next chapter, after a hook of full strength."],
  against_mood_weight: [0.25, "How readily a fault is named in a good chapter, or a merit in a bad one."],
  grudging_payoff_weight: [0.25, "How readily a payoff is praised in a bad chapter."],
  wrong_axis_rate: [0.08, "Share of voiced tastes that blame or credit the wrong axis."],

  // Implicit feedback
  dwell_per_utility: [0.06, "Log dwell for each unit of utility."],
  dwell_per_confusion: [0.45, "Log dwell added by complete confusion."],
  dwell_log_sd: [0.22, "Noise in log dwell."],
  shortest_dwell_sec: [2, "Time that opening any chapter takes."],
  skim_logit: [-2.7, "Log odds of skimming an indifferent chapter with fresh attention."],
  skim_per_utility: [-1.1, "Change in those for each unit of utility."],
  skim_per_inattention: [2, "Change in those with no attention left."],
  skim_time: [0.25, "Share of the reading time that a skim takes."],
  reread_logit: [-3.2, "Log odds of scrolling back in an indifferent, clear chapter."],
  reread_per_confusion: [4, "Change in those with complete confusion."],
  reread_per_utility: [0.4, "Change in those for each unit of utility."],
  reread_per_skim: [-0.7, "Change in those in a chapter that is skimmed."],
  reread_time: [1.2, "Multiplies the reading time of a chapter that is reread."],
  idle_rate: [0.03, "Share of turns on which the page is left open."],
  idle_time: [6, "The most that this multiplies dwell by."],
  unfinished_logit: [-2.4, "Log odds of stopping short of an indifferent chapter's end."],
  unfinished_per_utility: [-0.5, "Change in those for each unit of utility."],
  unfinished_per_skim: [1.8, "Change in those in a chapter that is skimmed."],
  unfinished_per_leaving: [0.8, "Change in those in the last chapter that a reader opens."],
  abandoned_depth: [0.3, "The least scroll depth of a chapter that is left unfinished."],
  finished_depth: [0.92, "The least scroll depth of any other."],

  // Continuing
  first_hazard: [{ panel: 0.03, wild: 0.25 }, "Share of readers who leave after the first chapter."],
  later_hazard: [{ panel: 0.007, wild: 0.03 }, "Share who leave after each later one."],
  first_stay_logit: [0, "Log odds of staying after the first chapter, before what follows."],
  later_stay_logit: [0, "The same after a later chapter."],
  stay_per_utility: [0.9, "Change in those for each unit of utility."],
  stay_per_trust: [2.5, "Change in those between no trust and complete trust."],
  stay_per_hook: [0.4, "Change in those for each open expectation."],
  stay_per_patience: [1, "Change in those between the least and the most patient reader."],
} satisfies Record<string, Entry>;

export type ParameterName = keyof typeof TABLE;
export type ReaderParameters = Record<ParameterName, number>;

/** These do nothing unless a build fits them, and only then does it list them. */
export const DORMANT: Partial<ReaderParameters> = { novel_noise_sd: 0 };

export function defaultParameters(regime: Regime): Parameter[] {
  return Object.entries<Entry>(TABLE).map(([name, [value, meaning, citation]]) => ({
    name,
    value: typeof value === "number" ? value : value[regime],
    origin: citation ? "literature" : "assumed",
    source: citation ?? "",
    meaning,
  }));
}

/** The reader's parameters, out of a list that holds others too. */
export function parameterValues(parameters: Parameter[]): ReaderParameters {
  const ours = parameters.filter(({ name }) => name in TABLE);
  return {
    ...DORMANT,
    ...Object.fromEntries(ours.map(({ name, value }) => [name, value])),
  } as ReaderParameters;
}
