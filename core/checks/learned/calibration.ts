// Whether what is given a chance of 30% happens three times in ten.
import type { CalibrationScores, Reliability } from "../../../schemas/metrics.ts";
import { average, figure, sumOf, tenThousandths } from "../../math/numbers.ts";
import { Means } from "../../math/ratios.ts";
import { ACTIONS } from "../../readers/learned/outputs.ts";
import { dwellSurprise } from "../../readers/learned/training/surprise.ts";
import { outcomesOf } from "./feedback-prediction.ts";
import type { Forecasted } from "./figures.ts";

const BINS = 10;

/** Bins hold equal numbers of cases. With equal widths, a rare action would have one bin and hide its errors there. */
export function reliabilityOf({ chances, labels }: { chances: number[]; labels: number[] }): Reliability {
  const sorted = Float64Array.from(chances).sort();
  const all = Array.from({ length: BINS }, (_, bin) => {
    const from = sorted[Math.floor((bin * sorted.length) / BINS)];
    return { from, cases: 0, predicted: 0, observed: 0 };
  });
  for (const [at, chance] of chances.entries()) {
    const bin = all.findLast(({ from }) => from <= chance) ?? all[0];
    bin.cases++;
    bin.predicted += chance;
    bin.observed += labels[at];
  }
  const bins = all.filter(({ cases }) => cases > 0);
  return {
    brier: figure(average(chances.map((chance, at) => (chance - labels[at]) * (chance - labels[at])))),
    ece: figure(sumOf(bins, ({ predicted, observed }) => Math.abs(predicted - observed)) / chances.length),
    bins: bins.map(({ cases, predicted, observed }) => ({
      predicted: tenThousandths(predicted / cases),
      observed: tenThousandths(observed / cases),
    })),
  };
}

export function calibrationScores(all: Forecasted[]): Omit<CalibrationScores, "long_dwell_auc"> {
  const means = new Means();
  // Each rating gives five cases, one for each number of stars.
  const stars = { chances: [] as number[], labels: [] as number[] };
  for (const { reading, forecasts } of all) {
    means.add(
      "dwell",
      reading.novel,
      forecasts.map(({ dwell }, at) => -dwellSurprise(dwell, reading.dwell[at])),
    );
    for (const [at, { rating }] of forecasts.entries()) {
      if (reading.stars[at] === 0) continue;
      stars.chances.push(...rating);
      stars.labels.push(...rating.map((_, star) => Number(star + 1 === reading.stars[at])));
    }
  }
  return {
    rating: reliabilityOf(stars),
    actions: Object.fromEntries(ACTIONS.map((name) => [name, reliabilityOf(outcomesOf(all, name))])),
    dwell_log_likelihood: means.of("dwell"),
  };
}
