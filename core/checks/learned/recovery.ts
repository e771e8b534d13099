// How much of a reader's true tastes a linear probe finds in what a predictor holds of them.
import type { Recovery } from "../../../schemas/metrics.ts";
import { AXES } from "../../../schemas/novels.ts";
import { average, dot, figure } from "../../math/numbers.ts";
import { Ridge } from "../../math/ridge.ts";
import { correlation } from "../../math/statistics.ts";
import { PLAIN } from "../../readers/learned/plain.ts";
import { SPANS } from "./figures.ts";

/** A normal's middle 90% lies within this many deviations. */
const NINETY = 1.645;

/** After a turn: a predictor's estimate of the tastes, and the true ones. */
export type Held = { turn: number; mean: number[]; covariance?: number[]; tastes: number[] };

type Probed = { turn: number; found: number[]; tastes: number[]; covered: number };

function summary(turns: Probed[]): Omit<Recovery, "by_turns_seen"> {
  const byAxis = AXES.map((_, axis) =>
    correlation(
      turns.map(({ found }) => found[axis]),
      turns.map(({ tastes }) => tastes[axis]),
    ),
  );
  return {
    correlation: figure(average(byAxis)),
    by_axis: Object.fromEntries(AXES.map((name, axis) => [name, figure(byAxis[axis])])),
    coverage: figure(average(turns.map(({ covered }) => covered))),
  };
}

export function recoveryOf(fitted: Iterable<Held>, tested: Iterable<Held>): Recovery {
  const probe = new Ridge();
  for (const { mean, tastes } of fitted) probe.add(mean, tastes);
  const slopes = probe.weights.map((weights) => weights.slice(0, -1));
  const turns = Array.from(tested, ({ turn, mean, covariance, tastes }): Probed => {
    const found = probe.read(mean);
    // The probe is linear, so the predictor's own covariance gives its uncertainty.
    const deviations = covariance
      ? slopes.map((slope) => Math.sqrt(dot(slope, PLAIN.apply(slope, covariance))))
      : [];
    const within = deviations.map((sd, axis) => Number(Math.abs(found[axis] - tastes[axis]) <= NINETY * sd));
    return { turn, found, tastes, covered: average(within) };
  });
  return {
    ...summary(turns),
    by_turns_seen: SPANS.map(({ from, to }) => ({
      from,
      to,
      ...summary(turns.filter(({ turn }) => turn >= from && turn <= to)),
    })),
  };
}
