// How much of what a turn did to a reader a linear probe finds in a predictor's state before and after it.

import type { Transition } from "../../../schemas/metrics.ts";
import { average, figure } from "../../math/numbers.ts";
import { Ridge } from "../../math/ridge.ts";
import { correlation } from "../../math/statistics.ts";
import { FEEDBACK_INPUTS } from "../../readers/learned/feedback-inputs.ts";
import type { Example } from "../../readers/learned/training/example.ts";
import { auc } from "./figures.ts";
import { MOVING, type Truth } from "./truth.ts";

export type Change = { inputs: number[]; truth: Truth; long: boolean };

const PACE = FEEDBACK_INPUTS.indexOf("pace");

/** For each turn: whether its dwell, for the chapter's length, is in the reader's longest third. */
export function longDwells({ turns, feedback }: Example): boolean[] {
  const paces = Array.from({ length: turns }, (_, at) => feedback[at * FEEDBACK_INPUTS.length + PACE]);
  const least = paces.toSorted((a, b) => a - b)[Math.floor((2 * turns) / 3)];
  return paces.map((pace) => pace >= least);
}

const rootMeanSquare = (values: number[]): number | null =>
  figure(Math.sqrt(average(values.map((value) => value * value))));

export function transitionOf(
  fitted: Iterable<Change>,
  tested: Iterable<Change>,
): { transition: Transition; long_dwell_auc: number | null } {
  const probe = new Ridge();
  for (const { inputs, truth } of fitted) probe.add(inputs, truth.changes.concat(truth.confusion));
  const turns = Array.from(tested, ({ inputs, truth, long }) => ({ found: probe.read(inputs), truth, long }));
  const scores = MOVING.map((name, at) => {
    const [found, real] = [turns.map(({ found }) => found[at]), turns.map(({ truth }) => truth.changes[at])];
    const rmse = rootMeanSquare(found.map((value, turn) => value - real[turn]));
    return [
      name,
      { correlation: figure(correlation(found, real)), rmse, no_change_rmse: rootMeanSquare(real) },
    ];
  });
  const long = turns.filter(({ long, truth, found }) => long && truth.felt && found.length > 0);
  return {
    transition: Object.fromEntries(scores),
    long_dwell_auc: auc(
      long.map(({ found }) => found[MOVING.length]),
      long.map(({ truth }) => truth.felt === "confusion"),
    ),
  };
}
