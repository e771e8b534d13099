// What ESUS is measured against. The two linear models have its chapter inputs, its outputs and its trainer.
import { CHAPTER_INPUTS } from "../chapter-inputs.ts";
import { directLayout, type Layout, unpack } from "../layout.ts";
import type { Ops } from "../ops.ts";
import { CHANCES, dwellSpread, type Forecast, type Heads, starChances } from "../outputs.ts";
import { PLAIN, rowFrom } from "../plain.ts";
import { forecastOf, type Predictor } from "../predictor.ts";
import { type Example, rowOf } from "./example.ts";
import { type TrainingRun, trainFully } from "./fit.ts";
import { feedbackLoss, type Objective } from "./objective.ts";
import { addTurn, historyInputs, meansOf, NO_HISTORY, type Sums } from "./running-means.ts";
import { startingWeights, usualForecast } from "./start.ts";
import { statesOf } from "./surprise.ts";

export type Baselines = Record<"constant" | "content_only" | "running_means", Predictor>;

/** Inputs hold a 1 already. But without these, what jax-js compiles takes four times as long. */
const BIASES: Layout = Object.fromEntries(
  Object.entries({ location: 1, logits: CHANCES.length, dwell: 1, dwell_sd: 1 }).map(([name, columns]) => [
    name,
    { rows: 1, columns },
  ]),
);

function linear<T>(o: Ops<T>, w: Record<string, T>, inputs: T): Heads<T> {
  const head = (name: string): T => o.add(o.matmul(inputs, w[`${name}_direct`]), w[name]);
  return {
    rating: starChances(o, { gaps: w.gaps, lapse: w.lapse }, head("location"), o.constant([1])),
    logits: head("logits"),
    dwellMean: head("dwell"),
    dwellSd: dwellSpread(o, head("dwell_sd")),
  };
}

function objectiveOf(width: number): Objective {
  return {
    layout: { ...directLayout(width), ...BIASES },
    rate: 0.03,
    begin: () => ({}),
    step: (o, w, _, turn) => ({ loss: feedbackLoss(o, linear(o, w, turn.chapter), turn), next: {} }),
  };
}

const withHistory = (sums: Sums, chapter: number[]): number[] => chapter.concat(historyInputs(sums, chapter));

const CONTENT_ONLY = objectiveOf(CHAPTER_INPUTS.length);
const RUNNING_MEANS = objectiveOf(withHistory(NO_HISTORY, CHAPTER_INPUTS.map(Number)).length);

const FORGETFUL = { first: undefined, next: () => undefined, tastes: () => ({ mean: [] }) };

function contentOnly(packed: Float32Array): Predictor {
  const w = unpack(CONTENT_ONLY.layout, packed, rowFrom);
  return {
    ...FORGETFUL,
    forecast: (_, chapter) => forecastOf(linear(PLAIN, w, chapter)),
    change: (_, chapter) => chapter,
  };
}

const SUMMING = {
  first: NO_HISTORY,
  next: addTurn,
  tastes: (sums: Sums) => ({ mean: meansOf(sums) }),
  change: (before: Sums, chapter: number[], after: Sums) => chapter.concat(meansOf(before), meansOf(after)),
};

function runningMeans(packed: Float32Array): Predictor<Sums> {
  const w = unpack(RUNNING_MEANS.layout, packed, rowFrom);
  return {
    ...SUMMING,
    forecast: (sums, chapter) => forecastOf(linear(PLAIN, w, withHistory(sums, chapter))),
  };
}

/** The example with each turn's running means after its chapter's inputs. */
export function withRunningMeans(example: Example): Example {
  const width = RUNNING_MEANS.layout.logits_direct.rows;
  const chapters = new Float32Array(example.turns * width);
  for (const [at, sums] of statesOf(SUMMING, example).slice(0, -1).entries())
    chapters.set(withHistory(sums, rowOf(example, example.chapters, at)), at * width);
  return { ...example, chapters };
}

export type BaselineData = Pick<TrainingRun, "train" | "validation" | "epochs" | "seed">;

/** Plain data, which another thread can send. */
export type FittedBaselines = { usual: Forecast; content_only: Float32Array; running_means: Float32Array };

export function baselinesOf({ usual, content_only, running_means }: FittedBaselines): Baselines {
  return {
    constant: { ...FORGETFUL, forecast: () => usual, change: () => [] },
    content_only: contentOnly(content_only),
    running_means: runningMeans(running_means),
  };
}

export async function fitBaselines(data: BaselineData): Promise<FittedBaselines> {
  const usual = usualForecast(data.train);
  const course = (
    objective: Objective,
    predictorOf: TrainingRun["predictorOf"],
    prepare?: TrainingRun["prepare"],
  ): TrainingRun => ({
    ...data,
    objective,
    predictorOf,
    prepare,
    start: startingWeights(objective.layout, usual, data.seed),
  });
  return {
    usual,
    content_only: await trainFully(course(CONTENT_ONLY, contentOnly)),
    running_means: await trainFully(course(RUNNING_MEANS, runningMeans, withRunningMeans)),
  };
}
