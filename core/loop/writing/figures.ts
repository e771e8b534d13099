// Means over simulated readers, with their intervals.
import type { Estimate } from "../../../schemas/leaderboard.ts";
import type { Comparison } from "../../../schemas/writing.ts";
import { Bootstrap, ratioOf, type Statistic } from "../../math/bootstrap.ts";
import { total } from "../../math/numbers.ts";

/** For each reader, their values. Null is a value that could not be measured. */
export type ByReader = (number | null)[][];

/** Resampling fewer would give an interval that is far too narrow. */
const READERS_FOR_AN_INTERVAL = 8;

export function meanOver(readers: ByReader): Statistic {
  const known = readers.map((values) => values.filter((value) => value !== null));
  return ratioOf(known.map((values) => [total(values), values.length]));
}

export function estimateOver(readers: number, statistic: Statistic): Estimate {
  // Simulated readers have no privacy to keep, so a figure may rest on one.
  const bootstrap = new Bootstrap(readers, 1);
  return statistic.basedOn >= READERS_FOR_AN_INTERVAL
    ? bootstrap.estimate(statistic)
    : { value: bootstrap.value(statistic), interval: null };
}

export function compare(readers: number, treated: Statistic, control: Statistic): Comparison {
  const bootstrap = new Bootstrap(readers, 1);
  const basedOn = Math.min(treated.basedOn, control.basedOn);
  return {
    treated: bootstrap.value(treated),
    control: bootstrap.value(control),
    difference: estimateOver(readers, {
      basedOn,
      at: (weights) => treated.at(weights) - control.at(weights),
    }),
  };
}

/** The mean over pairs of different readers. */
export function meanBetween(values: number[][]): Statistic {
  return {
    basedOn: values.length,
    at(weights) {
      let [sum, pairs] = [0, 0];
      for (const [a, row] of values.entries()) {
        for (let b = 0; b < row.length; b++) {
          const weight = a === b ? 0 : weights[a] * weights[b];
          sum += weight * row[b];
          pairs += weight;
        }
      }
      return sum / pairs;
    },
  };
}
