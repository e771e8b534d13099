import * as z from "zod";
import { Parameter } from "./calibration.ts";
import { Count } from "./common.ts";
import { Estimate } from "./leaderboard.ts";

/** What one person made of one novel of the build. These are never released. */
export const Rating = z.object({
  person: z.string(),
  novel_id: z.string(),
  rating: z.number().min(1).max(5),
  /** Calibration may fit on this person. If it did, the reality check leaves them out of its comparisons. */
  fit: z.literal(true).optional(),
});
export type Rating = z.infer<typeof Rating>;

const Figure = z.number().nullable();
const Interval = z.array(z.number()).length(2).nullable().describe("95%, by bootstrap over people.");

/** One statistic, on people and on simulated readers of the same novels. Null where too few people bear on it. */
export const Comparison = z.object({
  based_on: Count.nullable().describe("How many people."),
  people: Figure,
  people_interval: Interval,
  simulated: Figure,
  simulated_interval: Interval,
  unfitted: Figure.describe("`simulated` with the assumed taste and noise. Null if they were not fitted."),
});
export type Comparison = z.infer<typeof Comparison>;

export const TasteGain = Comparison.extend({
  shuffled: Figure.describe("`people` with the features shuffled between novels: the mean of the shuffles."),
  shuffled_range: Interval.describe("The lowest and the highest of the shuffles."),
});
export type TasteGain = z.infer<typeof TasteGain>;

export const LearnerOrder = z.object({
  agents: z.array(Comparison.extend({ name: z.string() })),
  kendall_tau: Figure,
  kendall_tau_interval: Interval,
});
export type LearnerOrder = z.infer<typeof LearnerOrder>;

/** With `by_author`, nothing by a held-out novel's author is among the ratings that are learned from. */
const BothGains = TasteGain.extend({ by_author: TasteGain });

/** Each figure is an NLL of a rating, on people whom nothing was trained on. */
export const LearnedOnPeople = z.object({
  trained_on: Count.describe("How many people."),
  tested_on: Count,
  rating_nll: z.object({
    constant: Estimate,
    running_means: Estimate,
    simulated_only: Estimate.describe("The release's model, as it is."),
    people_only: Estimate,
    simulated_then_people: Estimate,
  }),
  gain_from_simulated: Estimate.describe(
    "`people_only` less `simulated_then_people`. Above 0, the simulator helped.",
  ),
});
export type LearnedOnPeople = z.infer<typeof LearnedOnPeople>;

/** reality.json. */
export const Reality = z.object({
  matched_novels: Count,
  people: Count,
  ratings: Count,
  fitted: z.array(Parameter).describe("The parameters that were fitted on some of these people."),
  compared: z
    .object({ people: Count, ratings: Count })
    .describe("The others, whom all that follows is about."),
  agreement: Comparison.describe("How often two readers put two novels in the same order."),
  variance: z.object({ person: Comparison, book: Comparison, rest: Comparison }),
  taste_gain: BothGains.describe(
    "The share of squared error that a personal taste removes, given all other ratings.",
  ),
  taste_curve: z.array(BothGains.extend({ after: Count })).describe("The same, given only so many ratings."),
  learners: LearnerOrder.extend({ by_author: LearnerOrder }),
  learned_reader: LearnedOnPeople.optional().describe(
    "With `train`, and ten people each to train and test on.",
  ),
});
export type Reality = z.infer<typeof Reality>;
