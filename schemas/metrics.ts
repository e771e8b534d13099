// model/metrics.json. A figure is null where there was nothing to measure.
import * as z from "zod";
import { Count } from "./common.ts";
import { Estimate } from "./leaderboard.ts";

const Figure = z.number().nullable();

/** By `esus`, `running_means`, `content_only`, `constant` and, with hidden state, `ceiling`. */
function byPredictor<T extends z.ZodType>(schema: T): z.ZodRecord<z.ZodString, T> {
  return z.record(z.string(), schema);
}

const Skill = z.record(z.string(), z.object({ nll: Figure, auc: Figure }));

const Slice = z.object({ turns: Count, rating_nll: Estimate, actions: Skill, tags: Skill });
export type Slice = z.infer<typeof Slice>;

export const FeedbackScores = z.object({
  all: Slice,
  first_five_turns: Slice,
  quiet_readers: Slice,
  /** The rating's NLL on turns `from` to `to`. */
  by_turn: z.array(z.object({ from: Count, to: Count, rating_nll: Figure })),
});
export type FeedbackScores = z.infer<typeof FeedbackScores>;

const Reliability = z.object({
  brier: Figure,
  ece: Figure,
  bins: z.array(z.object({ predicted: z.number(), observed: z.number() })),
});
export type Reliability = z.infer<typeof Reliability>;

export const CalibrationScores = z.object({
  rating: Reliability,
  actions: z.record(z.string(), Reliability),
  dwell_log_likelihood: Estimate,
  /** How well a probe tells long dwell from confusion from long dwell from liking. */
  long_dwell_auc: Figure,
});
export type CalibrationScores = z.infer<typeof CalibrationScores>;

const Recovered = z.object({
  correlation: Figure,
  by_axis: z.record(z.string(), Figure),
  /** How often the true taste is in the stated 90% interval. */
  coverage: Figure,
});

export const Recovery = z.object({
  ...Recovered.shape,
  by_turns_seen: z.array(z.object({ from: Count, to: Count, ...Recovered.shape })),
});
export type Recovery = z.infer<typeof Recovery>;

export const Transition = z.record(
  z.string(),
  z.object({ correlation: Figure, rmse: Figure, no_change_rmse: Figure }),
);
export type Transition = z.infer<typeof Transition>;

export const Counterfactuals = z.record(
  z.string(),
  z.object({ correlation: Figure, same_direction: Figure }),
);
export type Counterfactuals = z.infer<typeof Counterfactuals>;

export const Collapse = z.object({
  nll_lost: Estimate,
  /** That, over the NLL gained on the content-only model. */
  share_of_gain: Figure,
});
export type Collapse = z.infer<typeof Collapse>;

export const SecondLoop = z.object({
  readers: Count,
  /** Each agent's Return less `no-update`'s, with each kind of reader. */
  agents: z.array(z.object({ name: z.string(), learned: Estimate, rule_based: Estimate })),
  /** Between the two orders, without the agents that share the learned reader's model. */
  kendall_tau: Figure,
});
export type SecondLoop = z.infer<typeof SecondLoop>;

export const Online = z.object({
  readers: Count,
  logged_turns: Count,
  /** `gain` is the doubly robust estimate of the new policy's reward less the current one's. */
  updates: z.array(
    z.object({ round: Count, planted: z.boolean(), gain: Estimate, rolled_back: z.boolean() }),
  ),
  policies: z.array(
    z.object({ name: z.string(), true_value: Figure, ips: Estimate, doubly_robust: Estimate }),
  ),
});
export type Online = z.infer<typeof Online>;

export const Metrics = z.object({
  readings: z.object({ train: Count, validation: Count, test: Count }),
  /** On the validation split, after each epoch. All else is on the test split. */
  learning_curve: z.array(z.object({ epoch: Count, loss: Figure, rating_nll: Figure })),
  /** Each one's rating NLL less that of ESUS. */
  rating_lead: byPredictor(Estimate),
  /** The share of the way from the content-only model's rating NLL to the ceiling's. */
  gap_closed: Figure,
  feedback_prediction: byPredictor(FeedbackScores),
  calibration: byPredictor(CalibrationScores),
  collapse: byPredictor(Collapse),
  // These need hidden state, or the simulator. Without it they are null, and `notes` says why.
  state_recovery: byPredictor(Recovery).nullable(),
  transition: byPredictor(Transition).nullable(),
  counterfactuals: byPredictor(Counterfactuals).nullable(),
  learned_reader: SecondLoop.nullable(),
  online: Online.nullable(),
  notes: z.array(z.string()),
});
export type Metrics = z.infer<typeof Metrics>;
