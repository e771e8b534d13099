// A bootstrap of people, for any statistic. The novels stay fixed: ratios.ts resamples them too.

import { quantileSorted } from "simple-statistics";
import type { Estimate } from "../../schemas/leaderboard.ts";
import { LEAST_PEOPLE } from "../../schemas/personal.ts";
import { Channel, Draws, streamOf } from "./draws.ts";
import { dot, figure, tenThousandths } from "./numbers.ts";

const RESAMPLES = 400;
const TAIL = 0.025;

/** The middle 95% of a statistic's values over the resamples. */
export function intervalOf(values: number[]): number[] {
  values.sort((a, b) => a - b);
  return [TAIL, 1 - TAIL].map((share) => tenThousandths(quantileSorted(values, share)));
}

export type Statistic = {
  /** How many people have data for the statistic. */
  basedOn: number;
  /** Its value when each person is counted as often as their weight says. */
  at(weights: number[]): number;
};

/** A ratio of sums over people. A person whose denominator is 0 is not counted in `basedOn`. */
export function ratioOf(parts: [top: number, bottom: number][]): Statistic {
  const [tops, bottoms] = [parts.map(([top]) => top), parts.map(([, bottom]) => bottom)];
  return {
    basedOn: bottoms.filter((bottom) => bottom > 0).length,
    at: (weights) => dot(weights, tops) / dot(weights, bottoms),
  };
}

/** The same resamples serve every statistic, so that a person and their twin are drawn together. */
export class Bootstrap {
  readonly #everyone: number[];
  readonly #resamples: number[][];

  constructor(
    people: number,
    readonly least = LEAST_PEOPLE,
  ) {
    const stream = streamOf(0, "people");
    this.#everyone = new Array<number>(people).fill(1);
    this.#resamples = Array.from({ length: RESAMPLES }, (_, resample) => {
      const [draws, weights] = [new Draws(stream, resample), new Array<number>(people).fill(0)];
      for (let drawn = 0; drawn < people; drawn++) weights[draws.below(people, drawn, Channel.audit)]++;
      return weights;
    });
  }

  value({ basedOn, at }: Statistic): number | null {
    return basedOn >= this.least ? figure(at(this.#everyone)) : null;
  }

  estimate(statistic: Statistic): Estimate {
    const value = this.value(statistic);
    const values = value === null ? [] : this.#resamples.map(statistic.at).filter(Number.isFinite);
    return { value, interval: values.length > 0 ? intervalOf(values) : null };
  }
}
