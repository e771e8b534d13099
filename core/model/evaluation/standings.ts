import {
  type Estimate,
  type Gain,
  METRICS,
  type Metric,
  type Standing,
} from "../../../schemas/leaderboard.ts";
import type { Scorecard, Tally } from "../../../schemas/scores.ts";
import { labelOf, NO_UPDATE, ORACLE } from "./entrants.ts";
import { Ratios } from "./ratios.ts";
import { SLICES } from "./trials.ts";

const THOUSANDTHS = 1000;
const ALL = "all";
/** Every reader, but only their first turns. */
const COLD_START = "cold_start";

/** Each metric is one sum over another. */
const RATIOS: Record<Metric, (tally: Tally) => [number, number]> = {
  expectation_alignment: ({ paid, broken }) => [paid, paid + broken],
  divergence: ({ diverged, compared }) => [diverged, compared],
  continuity_risk: ({ risk, turns }) => [risk, turns * THOUSANDTHS],
  anti_probe_harm: ({ harmed, anti_probes }) => [harmed, anti_probes],
  flip_recovery_turns: ({ stale_turns, flips }) => [stale_turns, flips],
  rollback_correctness: ({ rightly_withdrawn, withdrawn }) => [rightly_withdrawn, withdrawn],
  ask_rate: ({ asked, turns }) => [asked, turns],
  recap_rate: ({ recapped, turns }) => [recapped, turns],
  rules_on_noise: ({ false_rules, rules }) => [false_rules, rules],
};

/** One agent's nDSTG less another's, by their labels. */
export type Contrast = { name: string; of: string; over: string };

/** Adds up one arena's scorecards. They must come in the order of their readers. */
export class Standings {
  readonly #ratios = new Ratios();

  constructor(readonly contrasts: Contrast[] = []) {}

  add({ tallies, slices }: Scorecard): void {
    const ratios = this.#ratios;
    const [baseline, oracle] = [tallies[labelOf(NO_UPDATE)], tallies[labelOf(ORACLE)]];
    for (const [label, tally] of Object.entries(tallies)) {
      for (const slice of [ALL, COLD_START, ...slices]) {
        const field = slice === COLD_START ? "early_return" : "return";
        const gain = tally[field] - baseline[field];
        ratios.add(`${label}/${slice}/return`, tally[field], THOUSANDTHS);
        ratios.add(`${label}/${slice}/dstg`, gain, THOUSANDTHS);
        ratios.add(`${label}/${slice}/ndstg`, gain, oracle[field] - baseline[field]);
      }
      for (const metric of METRICS) ratios.add(`${label}/${metric}`, ...RATIOS[metric](tally));
    }
    for (const { name, of, over } of this.contrasts) {
      if (!tallies[of] || !tallies[over]) continue;
      ratios.add(name, tallies[of].return - tallies[over].return, oracle.return - baseline.return);
    }
  }

  get readers(): number {
    return this.#ratios.readers(`${labelOf(ORACLE)}/${ALL}/return`);
  }

  ndstg(label: string): number | null {
    return this.#ratios.value(`${label}/${ALL}/ndstg`);
  }

  contrast(name: string): Estimate & { name: string; readers: number } {
    return { name, readers: this.#ratios.readers(name), ...this.#ratios.estimate(name) };
  }

  standing(label: string): Standing {
    const metrics = METRICS.map((metric) => [metric, this.#ratios.estimate(`${label}/${metric}`)]);
    const slices = [COLD_START, ...SLICES].map((name) => ({ name, ...this.gain(label, name) }));
    return { ...this.gain(label), metrics: Object.fromEntries(metrics), slices };
  }

  gain(label: string, slice = ALL): Gain {
    const [total, dstg, ndstg] = ["return", "dstg", "ndstg"].map((name) =>
      this.#ratios.estimate(`${label}/${slice}/${name}`),
    );
    return {
      readers: this.#ratios.readers(`${label}/${slice}/return`),
      return: total.value,
      dstg: dstg.value,
      ndstg: ndstg.value,
      return_interval: total.interval,
      dstg_interval: dstg.interval,
      ndstg_interval: ndstg.interval,
    };
  }
}
