// Sums over readers, and bootstrap intervals for ratios of them.
import { quantileSorted } from "simple-statistics";
import type { Estimate } from "../../../schemas/leaderboard.ts";
import { tenThousandths, total } from "../../numbers.ts";
import { Channel, Draws, streamOf } from "../reader/draws.ts";

/** Readers are independent, so they can be resampled in groups, and the cost does not grow with their number. */
const GROUPS = 500;
const RESAMPLES = 1_000;
const TAIL = 0.025;

type Ratio = { tops: number[]; bottoms: number[]; count: number };

/** Named ratios of sums. Each reader adds whole numbers to a ratio's top and bottom. */
export class Ratios {
  readonly #ratios = new Map<string, Ratio>();
  readonly #resamples = new Map<number, Uint16Array>();

  add(name: string, top: number, bottom: number): void {
    const ratio = this.#ratios.get(name) ?? { tops: [], bottoms: [], count: 0 };
    this.#ratios.set(name, ratio);
    const group = ratio.count++ % GROUPS;
    ratio.tops[group] = (ratio.tops[group] ?? 0) + top;
    ratio.bottoms[group] = (ratio.bottoms[group] ?? 0) + bottom;
  }

  readers(name: string): number {
    return this.#ratios.get(name)?.count ?? 0;
  }

  value(name: string): number | null {
    const { tops = [], bottoms = [] } = this.#ratios.get(name) ?? {};
    return total(bottoms) > 0 ? tenThousandths(total(tops) / total(bottoms)) : null;
  }

  estimate(name: string): Estimate {
    const value = this.value(name);
    const { tops = [], bottoms = [] } = this.#ratios.get(name) ?? {};
    if (value === null || tops.length < 2) return { value, interval: null };
    const picks = this.#picks(tops.length);
    const values: number[] = [];
    for (let at = 0; at < picks.length; ) {
      let top = 0;
      let bottom = 0;
      for (const end = at + tops.length; at < end; at++) {
        top += tops[picks[at]];
        bottom += bottoms[picks[at]];
      }
      if (bottom > 0) values.push(top / bottom);
    }
    values.sort((a, b) => a - b);
    return {
      value,
      interval: [TAIL, 1 - TAIL].map((share) => tenThousandths(quantileSorted(values, share))),
    };
  }

  /** The groups that each resample draws, one resample after another. */
  #picks(groups: number): Uint16Array {
    let picks = this.#resamples.get(groups);
    if (!picks) {
      const draws = new Draws(streamOf(0, "bootstrap"), groups);
      picks = new Uint16Array(RESAMPLES * groups);
      for (let i = 0; i < picks.length; i++) picks[i] = draws.below(groups, i >> 8, Channel.audit, i & 255);
      this.#resamples.set(groups, picks);
    }
    return picks;
  }
}
