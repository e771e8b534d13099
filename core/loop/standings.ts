import { type Estimate, type Gain, METRICS, type Metric, type Standing } from "../../schemas/leaderboard.ts";
import type { EpisodeTally, Scorecard } from "../../schemas/scores.ts";
import { Ratios } from "../math/ratios.ts";
import { NO_UPDATE, ORACLE } from "./entrants.ts";
import { SLICES } from "./trials.ts";

const THOUSANDTHS = 1000;
const ALL = "all";
/** Every reader, but only their first turns. */
const COLD_START = "cold_start";

/** Each metric is one sum over another. */
const RATIOS: Record<Metric, (tally: EpisodeTally) => [number, number]> = {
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

export type Paired = { return: Estimate; ndstg: Estimate; wins: number | null; losses: number | null };

/** Adds up one arena's scorecards. They must come in the order of their readers. */
export class Standings {
  readonly #ratios = new Ratios();

  constructor(readonly contrasts: Contrast[] = []) {}

  add({ work_id, tallies, swapped, slices }: Scorecard): void {
    const add = (name: string, top: number, bottom: number): void =>
      this.#ratios.add(name, work_id, top, bottom);
    const [baseline, oracle] = [tallies[NO_UPDATE], tallies[ORACLE.name]];
    for (const [label, tally] of Object.entries(tallies)) {
      for (const slice of [ALL, COLD_START, ...slices]) {
        const field = slice === COLD_START ? "early_return" : "return";
        const gain = tally[field] - baseline[field];
        add(`${label}/${slice}/return`, tally[field], THOUSANDTHS);
        add(`${label}/${slice}/dstg`, gain, THOUSANDTHS);
        add(`${label}/${slice}/ndstg`, gain, oracle[field] - baseline[field]);
        if (!swapped?.[label]) continue;
        const personal = tally[field] - swapped[label][field];
        add(`${label}/${slice}/personal_dstg`, personal, THOUSANDTHS);
        add(`${label}/${slice}/personal_ndstg`, personal, oracle[field] - baseline[field]);
      }
      for (const metric of METRICS) add(`${label}/${metric}`, ...RATIOS[metric](tally));
    }
    for (const { name, of, over } of this.contrasts) {
      if (!tallies[of] || !tallies[over]) continue;
      const lead = tallies[of].return - tallies[over].return;
      add(name, lead, oracle.return - baseline.return);
      add(`${name}/return`, lead, THOUSANDTHS);
      add(`${name}/wins`, Number(lead > 0), 1);
      add(`${name}/losses`, Number(lead < 0), 1);
    }
  }

  get readers(): number {
    return this.#ratios.readers(`${ORACLE.name}/${ALL}/return`);
  }

  value(label: string, score: "ndstg" | "personal_ndstg"): number | null {
    return this.#ratios.value(`${label}/${ALL}/${score}`);
  }

  contrast(name: string): Estimate & { name: string; readers: number } {
    return { name, readers: this.#ratios.readers(name), ...this.#ratios.estimate(name) };
  }

  /** One agent's nDSTG less another's, if both met every reader. */
  lead(of: string, over: string): Estimate {
    return this.#ratios.difference(`${of}/${ALL}/ndstg`, `${over}/${ALL}/ndstg`);
  }

  /** A contrast in full. `wins` and `losses` are shares of the readers. */
  paired(name: string): Paired {
    const ratios = this.#ratios;
    return {
      return: ratios.estimate(`${name}/return`),
      ndstg: ratios.estimate(name),
      wins: ratios.value(`${name}/wins`),
      losses: ratios.value(`${name}/losses`),
    };
  }

  standing(label: string): Standing {
    const metrics = METRICS.map((metric) => [metric, this.#ratios.estimate(`${label}/${metric}`)]);
    const slices = [COLD_START, ...SLICES].map((name) => ({ name, ...this.gain(label, name) }));
    return { ...this.gain(label), metrics: Object.fromEntries(metrics), slices };
  }

  gain(label: string, slice = ALL): Gain {
    const names = ["return", "dstg", "ndstg", "personal_dstg", "personal_ndstg"];
    const [total, dstg, ndstg, personal, normalised] = names.map((name) =>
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
      personal_dstg: personal.value,
      personal_ndstg: normalised.value,
      personal_dstg_interval: personal.interval,
      personal_ndstg_interval: normalised.interval,
    };
  }
}
