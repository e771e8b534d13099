// How well the rating, each action and each tag are predicted.

import type { FeedbackScores, Slice } from "../../../schemas/metrics.ts";
import { average, figure, surprise } from "../../math/numbers.ts";
import { Means } from "../../math/ratios.ts";
import { ACTIONS, CHANCES, type Chance, PREDICTED_TAGS } from "../../readers/learned/outputs.ts";
import { MISSING } from "../../readers/learned/training/example.ts";
import { labelSurprise } from "../../readers/learned/training/surprise.ts";
import { auc, type Case, type Forecasted, SPANS } from "./figures.ts";

const FIRST_TURNS = 5;
/** Readers who say little are this share of all: those with the fewest comments and tags a turn. */
const QUIET_SHARE = 0.25;

/** For each turn, or NaN where it was not rated. */
export function ratingSurprises({ reading, forecasts }: Forecasted): number[] {
  return forecasts.map(({ rating }, at) =>
    reading.stars[at] === 0 ? Number.NaN : surprise(rating[reading.stars[at] - 1]),
  );
}

/** The chance that was given and what happened, on each turn where both are known. */
export function outcomesOf(all: Forecasted[], name: Chance): { chances: number[]; labels: number[] } {
  const [column, chances, labels] = [CHANCES.indexOf(name), [] as number[], [] as number[]];
  for (const { reading, forecasts } of all) {
    for (let at = 0; at < forecasts.length; at++) {
      const label = reading.labels[at * CHANCES.length + column];
      if (label === MISSING || Number.isNaN(forecasts[at].chances[column])) continue;
      chances.push(forecasts[at].chances[column]);
      labels.push(label);
    }
  }
  return { chances, labels };
}

function sliceOf(all: Forecasted[]): Slice {
  const means = new Means();
  for (const one of all) means.add("rating", one.reading.novel, ratingSurprises(one));
  const skill = (name: Chance): [string, Slice["actions"][string]] => {
    const { chances, labels } = outcomesOf(all, name);
    const nll = figure(average(chances.map((chance, at) => labelSurprise(chance, labels[at]))));
    return [name, { nll, auc: auc(chances, labels.map(Boolean)) }];
  };
  return {
    turns: all.reduce((turns, { forecasts }) => turns + forecasts.length, 0),
    rating_nll: means.of("rating"),
    actions: Object.fromEntries(ACTIONS.map(skill)),
    tags: Object.fromEntries(PREDICTED_TAGS.map(skill)),
  };
}

function talkOf({ labels, turns }: Case): number {
  const first = CHANCES.indexOf("commented");
  return labels.filter((label, at) => label === 1 && at % CHANCES.length >= first).length / turns;
}

export function feedbackScores(all: Forecasted[]): FeedbackScores {
  const talk = all.map(({ reading }) => talkOf(reading));
  const little = talk.toSorted((a, b) => a - b)[Math.floor(QUIET_SHARE * talk.length)];
  const surprises = all.map(ratingSurprises);
  return {
    all: sliceOf(all),
    first_five_turns: sliceOf(all.map((one) => ({ ...one, forecasts: one.forecasts.slice(0, FIRST_TURNS) }))),
    quiet_readers: sliceOf(all.filter((_, at) => talk[at] <= little)),
    by_turn: SPANS.map(({ from, to }) => {
      const rated = surprises.flatMap((turns) => turns.slice(from - 1, to)).filter(Number.isFinite);
      return { from, to, rating_nll: figure(average(rated)) };
    }),
  };
}
