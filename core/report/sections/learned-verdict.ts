// How far the learned reader can be trusted. The build report and the model's card share this.
import type { Metrics } from "../../../schemas/metrics.ts";
import type { LearnedOnPeople } from "../../../schemas/reality.ts";
import type { Block } from "../model.ts";
import { decimal, percent, withInterval } from "../numbers.ts";
import { type Finding, listed, type Mark, markOf, verdict } from "../verdict.ts";

/** Assumed: the usual limits of "close enough". */
const MOST_CALIBRATION_ERROR = 0.05;
const COVERAGE = { least: 0.85, stated: 0.9 };
const LEAST_TAU = 0.7;
const LEAST_AUC = 0.55;
const CORRELATION_SLACK = 0.05;
/** Most of these figures have no interval, and on fewer test readings they swing too far to say yes or no. */
const LEAST_READINGS = 200;

export const CHANGES = ["trust", "fatigue", "open_expectations"] as const;

/** `use` completes "trust it". */
type Trial = { use: string; finding: Finding };

export function worstError({ calibration }: Metrics, name: string): number | null {
  const errors = Object.values(calibration[name].actions).flatMap(({ ece }) => ece ?? []);
  return errors.length > 0 ? Math.max(...errors) : null;
}

export function learnedVerdict(metrics: Metrics, onPeople?: LearnedOnPeople): Block[] {
  const trials = [
    prediction(metrics),
    chances(metrics),
    tastes(metrics),
    changes(metrics),
    standIn(metrics),
    rollback(metrics),
    people(onPeople),
  ].flat();
  if (metrics.readings.test < LEAST_READINGS) for (const { finding } of trials) finding[0] = "unsettled";
  const uses = (mark: Mark): string =>
    listed(trials.filter(({ finding }) => finding[0] === mark).map(({ use }) => use));
  const sentences = [
    uses("holds") && `The model can be trusted ${uses("holds")}.`,
    uses("fails") && `Do not trust it ${uses("fails").replace(/ and (?=to )/, " or ")}.`,
  ].filter(Boolean);
  return verdict(
    sentences.join(" ") || "There were too few test readings to say how far the model can be trusted.",
    trials.map(({ finding }) => finding),
  );
}

function prediction({ rating_lead, gap_closed }: Metrics): Trial[] {
  const lead = rating_lead.running_means;
  if (lead.value === null) return [];
  const gap =
    gap_closed === null
      ? ""
      : ` It closes ${percent(gap_closed, 0)} of the gap from ignoring the reader to knowing their mind.`;
  const wording = `Does it predict ratings better than running means of the history do? Its lead in NLL is ${withInterval(lead, 3)}.${gap}`;
  return [
    {
      use: "to predict the ratings of readers like those that it learned from",
      finding: [markOf(lead), wording],
    },
  ];
}

function chances(metrics: Metrics): Trial[] {
  const [error, constant] = ["esus", "constant"].map((name) => worstError(metrics, name));
  if (error === null) return [];
  const points = (value: number | null): string => decimal(value && 100 * value, 1);
  const blind = Object.entries(metrics.feedback_prediction.esus.all.actions).flatMap(([action, { auc }]) =>
    auc !== null && auc < LEAST_AUC ? `\`${action}\`` : [],
  );
  const wording =
    `Are its chances of a like, of reading on and of other actions right on average? The worst is off by ${points(error)} ` +
    `percentage points. That is easy: a constant guess is off by ${points(constant)}.` +
    (blind.length > 0 ? ` It cannot tell on which turns ${listed(blind)} will happen.` : "");
  return [
    {
      use: "to say how often an action happens",
      finding: [error <= MOST_CALIBRATION_ERROR ? "holds" : "fails", wording],
    },
  ];
}

function changes({ transition }: Metrics): Trial[] {
  const pairs = CHANGES.flatMap((name) => {
    const [own, simple] = ["esus", "running_means"].map((by) => transition?.[by]?.[name].correlation ?? null);
    return own === null || simple === null ? [] : { name: name.replace("_", " "), own, simple };
  });
  if (pairs.length === 0) return [];
  const figures = pairs.map(
    ({ name, own, simple }) => `${decimal(own)} against ${decimal(simple)} for ${name}`,
  );
  const wording = `Does its state show how a chapter changes the reader, as well as running means do? The correlation with the true change is ${listed(figures)}.`;
  const holds = pairs.every(({ own, simple }) => own >= simple - CORRELATION_SLACK);
  return [{ use: "to follow a reader's changing state", finding: [holds ? "holds" : "fails", wording] }];
}

function tastes({ state_recovery }: Metrics): Trial[] {
  const coverage = state_recovery?.esus?.coverage ?? null;
  if (coverage === null) return [];
  const wording = `Does it know how unsure it is of a reader's tastes? Its ${percent(COVERAGE.stated, 0)} interval holds the truth ${percent(coverage, 0)} of the time.`;
  return [
    {
      use: "to say how sure it is of a taste",
      finding: [coverage >= COVERAGE.least ? "holds" : "fails", wording],
    },
  ];
}

function standIn({ learned_reader }: Metrics): Trial[] {
  const tau = learned_reader?.kendall_tau ?? null;
  if (!learned_reader || tau === null) return [];
  const gaining = learned_reader.agents.filter(
    ({ name, rule_based }) => !name.startsWith("esus") && markOf(rule_based) === "holds",
  );
  const kept = gaining.filter(({ learned }) => markOf(learned) === "holds").length;
  const wording =
    `Do other agents than its own fare with it as with the simulator? Kendall's τ between their two orders is ${decimal(tau)}, where 1 is the same order and 0 is chance. ` +
    `Of ${gaining.length} that clearly beat \`no-update\` in the simulator, ${kept} do with it.`;
  return [
    {
      use: "to test agents in the simulator's place",
      finding: [tau >= LEAST_TAU && kept === gaining.length ? "holds" : "fails", wording],
    },
  ];
}

function rollback({ online }: Metrics): Trial[] {
  const planted = online?.updates.find((update) => update.planted);
  if (!planted) return [];
  const wording = `Does a bandit, an agent that improves its picks from rewards, notice with its help an update that is bad on purpose? It ${planted.rolled_back ? "rolled that back" : "kept that"}.`;
  return [{ use: "to catch a bad update", finding: [planted.rolled_back ? "holds" : "fails", wording] }];
}

function people(onPeople: LearnedOnPeople | undefined): Trial[] {
  const [own, simple] = [onPeople?.rating_nll.simulated_only.value, onPeople?.rating_nll.running_means.value];
  if (typeof own !== "number" || typeof simple !== "number") return [];
  const wording = `Does it predict people's ratings as well as running means do? Its error (NLL, where lower is better) is ${decimal(own, 3)}, and theirs ${decimal(simple, 3)}.`;
  return [{ use: "to predict people", finding: [own <= simple ? "holds" : "fails", wording] }];
}
