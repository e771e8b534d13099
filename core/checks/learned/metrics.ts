// Measures ESUS and its baselines on the test split. Probes are fitted on the validation split.

import type { Metrics } from "../../../schemas/metrics.ts";
import type { Arena } from "../../loop/arena.ts";
import { figure } from "../../math/numbers.ts";
import { Means } from "../../math/ratios.ts";
import type { Predictor } from "../../readers/learned/predictor.ts";
import { rowOf } from "../../readers/learned/training/example.ts";
import { statesOf } from "../../readers/learned/training/surprise.ts";
import { mapValues } from "../../records.ts";
import { learnOnline } from "./bandit.ts";
import { calibrationScores } from "./calibration.ts";
import { lostBySwapping } from "./collapse.ts";
import { counterfactualsOf, variationsOf } from "./counterfactuals.ts";
import { feedbackScores, ratingSurprises } from "./feedback-prediction.ts";
import type { Case, Forecasted } from "./figures.ts";
import { type Held, recoveryOf } from "./recovery.ts";
import { secondLoop } from "./second-loop.ts";
import { type Change, longDwells, transitionOf } from "./transition.ts";
import type { Truth } from "./truth.ts";

export type Exam = {
  predictors: Record<string, Predictor> & { esus: Predictor };
  validation: Case[];
  test: Case[];
  /** By id, for every reading of both splits. */
  truths?: Map<string, Truth[]>;
  /** New readers of novels that were not learned from. */
  trials?: { arena: Arena; readers: number };
};

/** What ESUS does in a loop with the simulator. */
export type Played = Pick<Metrics, "learned_reader" | "online">;

export function playTrials(trials: Exam["trials"], esus: Predictor): Played {
  return {
    learned_reader: trials ? secondLoop(trials.arena, trials.readers, esus) : null,
    online: trials ? learnOnline(trials.arena, trials.readers, esus) : null,
  };
}

export function assess(exam: Exam): Omit<Metrics, "readings" | "learning_curve" | "notes" | keyof Played> {
  const { predictors, truths, trials } = exam;
  const observed = fromObservations(exam);
  const probed = truths && mapValues(predictors, (predictor) => probe(exam, truths, predictor));
  return {
    ...observed,
    calibration: mapValues(observed.calibration, (scores, name) => ({
      ...scores,
      long_dwell_auc: probed?.[name]?.long_dwell_auc ?? null,
    })),
    state_recovery: probed
      ? { ...mapValues(probed, ({ recovery }) => recovery), ...filterRecovery(exam, truths) }
      : null,
    transition: probed ? mapValues(probed, ({ transition }) => transition) : null,
    counterfactuals: trials ? counterfactuals(trials, predictors) : null,
  };
}

export function forecastAll(predictor: Predictor, readings: Case[]): Forecasted[] {
  return readings.map((reading) => {
    const states = statesOf(predictor, reading).slice(0, -1);
    const forecasts = states.map((state, at) =>
      predictor.forecast(state, rowOf(reading, reading.chapters, at)),
    );
    return { reading, forecasts };
  });
}

function fromObservations({ predictors, test, truths }: Exam) {
  const score = (all: Forecasted[]) => ({
    surprises: all.map(ratingSurprises),
    feedback: feedbackScores(all),
    calibration: calibrationScores(all),
  });
  const own = mapValues(predictors, (predictor) => {
    const all = forecastAll(predictor, test);
    return { ...score(all), lost: lostBySwapping(predictor, all) };
  });
  const ceiling = (reading: Case): Forecasted => ({
    reading,
    forecasts: (truths?.get(reading.id) ?? []).map((truth) => truth.ceiling),
  });
  const scores = { ...own, ...(truths && { ceiling: score(test.map(ceiling)) }) };

  const feedback_prediction = mapValues(scores, ({ feedback }) => feedback);
  const gainOf = (name: string): number =>
    (feedback_prediction.content_only.all.rating_nll.value ?? Number.NaN) -
    (feedback_prediction[name]?.all.rating_nll.value ?? Number.NaN);
  return {
    rating_lead: mapValues(scores, ({ surprises }) => {
      const leads = new Means();
      for (const [at, turns] of surprises.entries())
        leads.add(
          "lead",
          test[at].novel,
          turns.map((nll, turn) => nll - own.esus.surprises[at][turn]),
        );
      return leads.of("lead");
    }),
    gap_closed: figure(gainOf("esus") / gainOf("ceiling")),
    feedback_prediction,
    calibration: mapValues(scores, ({ calibration }) => calibration),
    collapse: mapValues(own, ({ lost }, name) => ({
      nll_lost: lost,
      share_of_gain: gainOf(name) > 0 ? figure((lost.value ?? Number.NaN) / gainOf(name)) : null,
    })),
  };
}

function probe({ validation, test }: Exam, truths: Map<string, Truth[]>, predictor: Predictor) {
  function* turnsOf(readings: Case[]): Generator<Held & Change> {
    for (const reading of readings) {
      const [states, long] = [statesOf(predictor, reading), longDwells(reading)];
      for (const [at, truth] of (truths.get(reading.id) ?? []).entries()) {
        const { mean, covariance } = predictor.tastes(states[at + 1]);
        const inputs = predictor.change(states[at], rowOf(reading, reading.chapters, at), states[at + 1]);
        yield { turn: at + 1, mean, covariance, tastes: truth.tastes, inputs, truth, long: long[at] };
      }
    }
  }
  return {
    recovery: recoveryOf(turnsOf(validation), turnsOf(test)),
    ...transitionOf(turnsOf(validation), turnsOf(test)),
  };
}

/** The memory-only agent's filter, under the same probe. */
function filterRecovery({ validation, test }: Exam, truths: Map<string, Truth[]>): Metrics["state_recovery"] {
  const held = (readings: Case[]): Held[] =>
    readings.flatMap(({ id }) =>
      (truths.get(id) ?? []).map(({ filter, tastes }, at) => ({ turn: at + 1, mean: filter, tastes })),
    );
  return { memory_only: recoveryOf(held(validation), held(test)) };
}

function counterfactuals({ arena, readers }: NonNullable<Exam["trials"]>, predictors: Exam["predictors"]) {
  const all = Array.from({ length: readers }, (_, reader) => variationsOf(arena, reader));
  return {
    ...mapValues(predictors, (predictor) => counterfactualsOf(all, predictor)),
    ceiling: counterfactualsOf(all),
  };
}
