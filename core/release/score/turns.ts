// Scores predictions of each turn's feedback against a release's observations.
import * as z from "zod";
import type { Split } from "../../../schemas/common.ts";
import { type Figures, type Outcome, TASKS, type Task } from "../../labels/scoring/feedback-scores.ts";
import type { Release } from "../read/open.ts";
import {
  type Coverage,
  heldSplits,
  type Predictions,
  rowsIn,
  splitsToFit,
  splitsToScore,
  tableOf,
  turnId,
} from "./predictions.ts";

/** The baselines have a handful of parameters, so more turns than this would only cost time. */
const TURNS_FITTED_ON = 50_000;

const Feedback = z.object({
  explicit: z.object({ rating: z.int().nullable() }),
  implicit: z.object({ dwell_time_sec: z.number().nullable(), continue_next: z.boolean().nullable() }),
});
const Heading = z.object({ trajectory_id: z.string(), language: z.string() });

const WholeReading = Heading.extend({
  events: z.array(
    z.object({ turn: z.int(), length: z.int(), observed_feedback: Feedback, weight: z.number().default(1) }),
  ),
});
const OneTurn = Heading.extend({
  turn: z.int(),
  chapter: z.object({ length: z.int() }),
  observed_feedback: Feedback,
  weight: z.number(),
}).transform((row) => ({ ...row, events: [{ ...row, ...row.chapter }] }));

type Turn = Outcome & { id: string };

export type TurnScores = Omit<Coverage, "missing_ids"> & {
  table: string;
  fitted_on: Split[];
  turns: number;
  /** A turn without a prediction is given the baseline's, so that leaving out hard ones gains nothing. */
  missing: number;
  predictions: Figures;
  baseline: Figures;
};

/** Only what some line predicts is scored. */
export async function scoreTurns(
  release: Release,
  predictions: Predictions["turns"],
  named: "observations" | "single_turns",
  asked?: Split | "all",
): Promise<Partial<Record<keyof typeof TASKS, TurnScores>>> {
  const lines = [...predictions.values()];
  const ids = new Set(lines.map(({ trajectory_id }) => trajectory_id));
  const table = tableOf(release, ids, named, "human_observations");
  const splits = await splitsToScore(release, [table, "trajectory_id"], ids, asked);
  // The baselines learn from every turn, where this copy has them.
  const taught =
    table === "single_turns" && heldSplits(release, "observations").includes("train")
      ? "observations"
      : table;
  const fitted_on = splitsToFit(release, taught, splits);
  const [all, fitted] = [
    await turnsOf(release, table, splits),
    await turnsOf(release, taught, fitted_on, TURNS_FITTED_ON),
  ];
  const known = new Set(all.map(({ id }) => id));
  const unknown_ids = [...predictions.keys()].filter((id) => !known.has(id));

  function score<Guess>({ applies, guessIn, baseline, figures }: Task<Guess>): TurnScores | undefined {
    if (lines.every((line) => guessIn(line) === undefined)) return;
    const turns = all.filter(applies);
    const usual = turns.map(baseline(fitted.filter(applies)));
    const given = turns.map(({ id }) => guessIn(predictions.get(id) ?? {}));
    return {
      table,
      splits,
      fitted_on,
      turns: turns.length,
      missing: given.filter((guess) => guess === undefined).length,
      unknown_ids,
      predictions: figures(
        turns,
        given.map((guess, at) => guess ?? usual[at]),
      ),
      baseline: figures(turns, usual),
    };
  }
  return {
    rating: score(TASKS.rating),
    continue_next: score(TASKS.continue_next),
    dwell: score(TASKS.dwell),
  };
}

async function turnsOf(
  release: Release,
  table: string,
  splits: Split[],
  enough = Number.POSITIVE_INFINITY,
): Promise<Turn[]> {
  const turns: Turn[] = [];
  const Row: z.ZodType<z.infer<typeof WholeReading>> = table === "single_turns" ? OneTurn : WholeReading;
  for await (const { trajectory_id, language, events } of rowsIn(release, table, Row, splits)) {
    for (const { turn, length, observed_feedback, weight } of events) {
      const { dwell_time_sec: dwell, continue_next: stays } = observed_feedback.implicit;
      const { rating } = observed_feedback.explicit;
      turns.push({
        id: turnId({ trajectory_id, turn }),
        language,
        length,
        rating,
        dwell: dwell ?? 0,
        stays,
        weight,
      });
    }
    if (turns.length >= enough) break;
  }
  return turns;
}
