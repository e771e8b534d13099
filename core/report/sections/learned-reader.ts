import type { Metrics } from "../../../schemas/metrics.ts";
import type { ModelConfig } from "../../../schemas/model.ts";
import type { LearnedOnPeople } from "../../../schemas/reality.ts";
import {
  type Block,
  type Chart,
  type Figure,
  type Grid,
  heading,
  LEGENDS,
  paragraph,
  type Section,
  table,
} from "../model.ts";
import { count, counted, decimal, withInterval } from "../numbers.ts";
import { CHANGES, learnedVerdict, worstError } from "./learned-verdict.ts";

export type Learned = { config: ModelConfig; metrics: Metrics };

const NAMES: Record<string, string> = {
  constant: "Constant",
  content_only: "Content only",
  running_means: "Running means",
  esus: "ESUS",
  ceiling: "Ceiling",
};

const TERMS: [term: string, meaning: string][] = [
  [
    "ESUS",
    "The learned reader: a small network that keeps an estimate of a reader's state, and predicts their feedback.",
  ],
  [
    "Constant, content only, running means",
    "Simpler predictors: of nothing, of the chapter alone, and of the chapter with the means of this reader's history.",
  ],
  ["Ceiling", "A predictor that knows the simulated reader's mind."],
  [
    "NLL",
    "Negative log-likelihood: how surprised a predictor is by what happened. Guessing among five stars has 1.609.",
  ],
  ["ECE", "Expected calibration error: how far stated chances lie from how often things happened."],
  [
    "AUC",
    "How often a turn with an action is given a higher chance of it than a turn without. Guessing has 0.5.",
  ],
  ["A probe", "A linear model that tries to read the reader's hidden state out of a predictor's own."],
];

export function learnedReaderSections(learned: Learned | undefined, onPeople?: LearnedOnPeople): Section[] {
  if (!learned) return [];
  const { metrics } = learned;
  const blocks = [
    ...resultBlocks(learned, onPeople),
    { kind: "figures", figures: figuresOf(learned) } satisfies Block,
    ...secondLoop(metrics),
    ...online(metrics),
  ];
  return [{ title: "The learned reader", blocks }];
}

export function resultBlocks(
  { config: { training }, metrics }: Learned,
  onPeople?: LearnedOnPeople,
): Block[] {
  return [
    ...learnedVerdict(metrics, onPeople),
    paragraph(
      `The model, ESUS, learned from ${counted(training.turns, "turn")} of ${counted(training.readings, "reading")}, and is ` +
        `measured on ${count(metrics.readings.test)} of the test split. Intervals are 95%, and resample novels and readers.`,
    ),
    { kind: "list", items: TERMS.map(([term, meaning]) => [{ strong: `${term}.` }, ` ${meaning}`]) },
    ...predictionTables(metrics),
    ...metrics.notes.map(paragraph),
  ];
}

type Rows = Record<string, (name: string) => number | null | undefined>;

function predictionTables(metrics: Metrics): Grid[] {
  const {
    feedback_prediction: scores,
    calibration,
    state_recovery,
    transition,
    counterfactuals,
    collapse,
  } = metrics;
  const errors: Rows = {
    "Rating: NLL": (name) => scores[name].all.rating_nll.value,
    "The same on the first five turns": (name) => scores[name].first_five_turns.rating_nll.value,
    "The same for readers who say little": (name) => scores[name].quiet_readers.rating_nll.value,
    "Worst ECE of an action": (name) => worstError(metrics, name),
  };
  const skills: Rows = {
    "Like: AUC": (name) => scores[name].all.actions.like.auc,
    "Reading on: AUC": (name) => scores[name].all.actions.continue_next.auc,
    "Dwell: log-likelihood": (name) => calibration[name].dwell_log_likelihood.value,
    "Tastes: a probe's correlation": (name) => state_recovery?.[name]?.correlation,
    ...Object.fromEntries(
      CHANGES.map((change) => [
        `Change in ${change.replace("_", " ")}: a probe's correlation`,
        (name: string) => transition?.[name]?.[change].correlation,
      ]),
    ),
    "Another chapter: correlation with the true move in stars": (name) =>
      counterfactuals?.[name]?.another_chapter.correlation,
    "Another history: the same": (name) => counterfactuals?.[name]?.another_history.correlation,
    "Reliance on who is reading: the rise in NLL with another reader's history": (name) =>
      collapse[name]?.nll_lost.value,
  };
  const names = Object.keys(NAMES).filter((name) => name in scores);
  return Object.entries({ "Lower is better": errors, "Higher is better": skills }).map(([title, rows]) =>
    table(
      [title, ...names.map((name) => `>${NAMES[name]}`)],
      Object.entries(rows).map(([label, figureOf]) => [
        label,
        ...names.map((name) => decimal(figureOf(name) ?? null, 3)),
      ]),
    ),
  );
}

function pointsOf<T>(
  items: T[],
  x: (item: T) => number,
  y: (item: T) => number | null,
): { x: number; y: number }[] {
  return items.flatMap((item) => (y(item) === null ? [] : { x: x(item), y: y(item) as number }));
}

function figuresOf({ config, metrics }: Learned): Figure[] {
  const { learning_curve, feedback_prediction, calibration } = metrics;
  const byTurn = (name: string) =>
    pointsOf(
      feedback_prediction[name].by_turn,
      ({ from }) => from,
      ({ rating_nll }) => rating_nll,
    );
  const bins = ({ bins }: Metrics["calibration"][string]["rating"]) =>
    pointsOf(
      bins,
      ({ predicted }) => predicted,
      ({ observed }) => observed,
    );
  const figures: (Figure & { chart: Extract<Chart, { main: unknown }> })[] = [
    {
      title: "Learning, by epoch",
      caption: `The rating's NLL on the validation split. The model is that of epoch ${config.training.chosen_epoch}, which predicted all feedback best.`,
      chart: {
        kind: "curve",
        axis: "Epoch",
        main: pointsOf(
          learning_curve,
          ({ epoch }) => epoch,
          ({ rating_nll }) => rating_nll,
        ),
        other: [],
      },
    },
    {
      title: "Learning a reader, by turn",
      caption: "The rating's NLL on the test split, from each of these turns to the next.",
      chart: { kind: "curves", axis: "Turn", main: byTurn("esus"), other: byTurn("running_means") },
    },
    {
      title: "Calibration of stars and likes",
      caption:
        "How often something happened, by the chance that ESUS gave it. The diagonal is perfect. This says nothing of its intervals for tastes.",
      chart: {
        kind: "reliability",
        axis: "Predicted",
        main: bins(calibration.esus.rating),
        other: bins(calibration.esus.actions.like),
      },
    },
  ];
  return figures
    .filter(({ chart }) => chart.main.length > 0)
    .map((figure) => {
      const { kind, axis, main, other } = figure.chart;
      const names = LEGENDS[kind] ?? ["ESUS"];
      const rows = names.flatMap((name, at) =>
        [main, other][at].map(({ x, y }) => [name, String(x), decimal(y, 3)]),
      );
      return {
        ...figure,
        table: table(["Series", `>${axis}`, kind === "reliability" ? ">Observed" : ">NLL"], rows),
      };
    });
}

function secondLoop({ learned_reader }: Metrics): Block[] {
  if (!learned_reader) return [];
  const { readers, agents, kendall_tau } = learned_reader;
  return [
    heading("Agents with the learned reader"),
    paragraph(
      `Return over \`no-update\` for ${counted(readers, "reader")} of each kind. Kendall's tau between the two orders is ` +
        `${decimal(kendall_tau)}, without \`esus\`, which shares the learned reader's model.`,
    ),
    table(
      ["Agent", ">Learned reader", ">The simulator"],
      agents.map(({ name, learned, rule_based }) => [
        { code: name },
        withInterval(learned, 2),
        withInterval(rule_based, 2),
      ]),
    ),
  ];
}

function online({ online }: Metrics): Block[] {
  if (!online) return [];
  return [
    heading("Online learning"),
    paragraph(
      `A bandit served ${counted(online.readers, "reader")} and logged ${counted(online.logged_turns, "rated turn")}. ` +
        "One update is made bad on purpose. The log then estimates three other policies, whose true reward comes from playing them. " +
        "IPS, or inverse propensity scoring, weights the logged turns by how likely the other policy was to choose alike; doubly robust adds a model of the reward.",
    ),
    table(
      ["Update", ">Estimated gain", "Outcome"],
      online.updates.map(({ round, planted, gain, rolled_back }) => [
        planted ? `${round}, planted` : String(round),
        withInterval(gain, 3),
        rolled_back ? "rolled back" : "kept",
      ]),
    ),
    table(
      ["Policy", ">True reward", ">IPS", ">Doubly robust"],
      online.policies.map((one) => [
        { code: one.name },
        decimal(one.true_value, 3),
        withInterval(one.ips, 3),
        withInterval(one.doubly_robust, 3),
      ]),
    ),
  ];
}
