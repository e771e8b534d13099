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
  /** How many people bear on it. */
  basedOn: number;
  /** Its value if each person of the panel counted so many times. */
  at(weights: number[]): number;
};

/** Each person's part in a ratio of sums. Those with nothing in the bottom do not bear on it. */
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
