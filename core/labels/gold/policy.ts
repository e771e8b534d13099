import type { Parameter } from "../../../schemas/calibration.ts";

/** Every number of the gold policy. All are assumed. Scores are in the units of calibration's `scores`. */
const TABLE = {
  // The filter
  score_per_taste: [0.45, "Score that a full taste adds to a feature one deviation from typical."],
  offset_sd: [0.7, "Prior spread of a reader's usual score."],
  offset_drift_sd: [0.08, "How far that moves in a turn."],
  scoped_sd: [0.22, "Prior spread of a taste between scene classes."],
  taste_drift_sd: [0.03, "How far a taste moves in a turn."],
  rating_sd: [0.68, "Noise in the score behind a rating."],
  behaviour_sd: [1.7, "Noise in the score read from behaviour on an unrated turn."],
  like_score: [2, "Score read from a like, and again from a favourite."],
  skim_score: [-2, "Score read from a skim."],
  voiced_taste: [0.65, "The strength of taste that a tag, comment or statement claims."],
  voiced_sd: [0.48, "Noise in that claim."],
  surprise_z: [0.8, "Belief that a claim must oppose to suggest that the reader has changed."],
  surprise_sd: [0.7, "Doubt that such a claim adds to the taste."],
  outlier_z: [2.6, "A rating this far from its prediction is set aside as a misclick."],
  contradiction_z: [1, "Praise is not believed beside three stars or fewer this far below prediction."],
  evidence_z: [0.1, "How far a turn must move a belief to be cited as evidence."],

  // The table
  add_z: [1.28, "Belief at which a taste becomes a rule."],
  least_evidence: [3, "Turns that must support a new rule, however strong one of them is."],
  scoped_gap_z: [0.9, "A rule is scoped only if belief in the other scene classes averages below this."],
  supersede_z: [0.8, "Opposite belief at which a well-founded rule is superseded."],
  well_founded_turns: [4, "Turns of evidence that make a rule well-founded. Others are rolled back."],
  arc_turns: [6, "Turns that an arc lasts after a well-received payoff."],
  arc_z: [1.1, "Belief at which a taste for what marked that payoff becomes a rule for the arc."],
  run_length: [3, "Chapters in a row, on one side of an axis, that count as overexposure."],
  run_level: [0.55, "Deviations from the mean of the chapters read that each of them must reach."],
  reported_run_level: [0.1, "The same, when the reader complains of repetition."],
  dislike_z: [1, "A score this far below prediction is dislike, and this far above it, interest."],
  few_turns: [3, "Turns that a generator or retriever update, or a question, lasts."],
  hook_strength: [0.5, "The weakest hook that the planner tracks."],
  due_turns: [3, "Turns within which the planner should pay a hook."],
  risk_level: [0.5, "Deviations of continuity risk that count as high."],
  long_dwell: [1.35, "Dwell, over the reader's usual for the length, that counts as long."],
  ask_gap_turns: [8, "Turns between two questions, at least."],
  reported_confidence: [0.85, "Confidence in a passing state that the reader named."],
  inferred_confidence: [0.6, "Confidence in one that was read from behaviour, and in a question."],
} satisfies Record<string, [number, string]>;

export const POLICY = Object.fromEntries(
  Object.entries(TABLE).map(([name, [value]]) => [name, value]),
) as Record<keyof typeof TABLE, number>;

export function policyParameters(): Parameter[] {
  return Object.entries(TABLE).map(([name, [value, meaning]]) => ({
    name: `gold.${name}`,
    value,
    origin: "assumed",
    source: "",
    meaning,
  }));
}
