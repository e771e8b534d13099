// Compares predicted updates with gold. An example's label in each facet is a set, and "none" stands for no update.
import { ScoredUpdate } from "../../../schemas/predictions.ts";
import { compareText } from "../../digest.ts";
import { tenThousandths, total } from "../../math/numbers.ts";

/** What an update says, each with its value where it does not apply. `thread` is last, and is a name. */
const SAID = {
  target: "",
  operation: "",
  axis: "none",
  direction: "none",
  scope: "",
  anti_scope: "none",
  ttl: "",
  thread: "",
};
/** These follow from the rest and the agent's state, so they may be left out, but not be wrong. */
const IMPLIED = ["layer", "expires_turn", "replaces"];

function whole(update: ScoredUpdate): string {
  return Object.entries(SAID)
    .map(([field, blank]) => (field === "thread" ? "\t" : " ") + String(update[field] ?? blank))
    .join("")
    .slice(1);
}

const FACETS = {
  exact: whole,
  target: (update: ScoredUpdate): string => update.target,
  operation: (update: ScoredUpdate): string => update.operation,
  scope: (update: ScoredUpdate): string => update.scope,
  all_three: ({ target, operation, scope }: ScoredUpdate): string => `${target} ${operation} ${scope}`,
};
export type Facet = keyof typeof FACETS;
export const FACET_NAMES = Object.keys(FACETS) as Facet[];

const NO_UPDATE = "no_update";
/** Classes with fewer gold examples than this are pooled, since the F1 of a handful is mostly luck. */
const LEAST_EXAMPLES = 20;
const RARE = "rare";

type Counts = { gold: number; predicted: number; both: number };
type LabelScore = { label: string; examples: number; precision: number; recall: number; f1: number };

export type FacetScore = {
  /** The share of examples whose set of labels is exactly right. */
  accuracy: number;
  /** The same over all turns, of which the examples are a weighted sample. */
  weighted_accuracy: number;
  /** The mean over `classes`. */
  macro_f1: number;
  /** A label's class is its target and operation, where it has both. A match still needs the whole label. */
  classes: LabelScore[];
  labels: LabelScore[];
};

/** The updates that labels of `exact` stand for. */
export function updatesIn(labels: string[]): ScoredUpdate[] {
  return labels
    .filter((label) => label !== NO_UPDATE)
    .map((label) => {
      const values = label.split(/[ \t]/);
      return ScoredUpdate.parse(
        Object.fromEntries(Object.keys(SAID).map((field, at) => [field, values[at]])),
      );
    });
}

export function labelsOf(updates: ScoredUpdate[], facet: Facet): string[] {
  return updates.length === 0 ? [NO_UPDATE] : [...new Set(updates.map(FACETS[facet]))].sort();
}

/** The same for a prediction, in which an update that contradicts gold's implied fields matches nothing. */
export function predictedLabels(updates: ScoredUpdate[], facet: Facet, gold: ScoredUpdate[]): string[] {
  const fits = (update: ScoredUpdate, due: ScoredUpdate): boolean =>
    whole(due) !== whole(update) ||
    IMPLIED.every((field) => String(update[field] ?? due[field]) === String(due[field]));
  return labelsOf(
    updates.map((update) => (gold.every((due) => fits(update, due)) ? update : { ...update, thread: "\t" })),
    facet,
  );
}

export class FacetScorer {
  readonly #labels = new Map<string, Counts>();
  readonly #sums = { examples: 0, right: 0, weight: 0, rightWeight: 0 };

  /** A missing prediction has no labels, and so is never right. */
  add(gold: string[], predicted: string[], weight: number): void {
    const right = Number(gold.join("\n") === predicted.join("\n"));
    this.#sums.examples++;
    this.#sums.right += right;
    this.#sums.weight += weight;
    this.#sums.rightWeight += right * weight;
    for (const label of new Set([...gold, ...predicted])) {
      // A thread's name must be right, but is no class of its own, or names would swamp the mean over classes.
      const [name] = label.split("\t");
      const counts = this.#labels.get(name) ?? { gold: 0, predicted: 0, both: 0 };
      this.#labels.set(name, counts);
      counts.gold += Number(gold.includes(label));
      counts.predicted += Number(predicted.includes(label));
      counts.both += Number(gold.includes(label) && predicted.includes(label));
    }
  }

  read(): FacetScore {
    const { examples, right, weight, rightWeight } = this.#sums;
    const kinds = pooled(this.#labels, (label) => label.split(" ", 2).join(" "));
    const all = scoresOf(pooled(kinds, (label, { gold }) => (gold < LEAST_EXAMPLES ? RARE : label)));
    const large = all.filter(({ examples }) => examples >= LEAST_EXAMPLES);
    const classes = large.length > 0 ? large : all;
    return {
      accuracy: share(right, examples),
      weighted_accuracy: share(rightWeight, weight),
      macro_f1: share(total(classes.map(({ f1 }) => f1)), classes.length),
      classes,
      labels: scoresOf(this.#labels),
    };
  }
}

function pooled(
  labels: Map<string, Counts>,
  poolOf: (label: string, counts: Counts) => string,
): Map<string, Counts> {
  const pools = new Map<string, Counts>();
  for (const [label, counts] of labels) {
    const pool = poolOf(label, counts);
    const { gold = 0, predicted = 0, both = 0 } = pools.get(pool) ?? {};
    pools.set(pool, {
      gold: gold + counts.gold,
      predicted: predicted + counts.predicted,
      both: both + counts.both,
    });
  }
  return pools;
}

function scoresOf(labels: Map<string, Counts>): LabelScore[] {
  return [...labels]
    .sort(([a], [b]) => compareText(a, b))
    .map(([label, { gold, predicted, both }]) => ({
      label,
      examples: gold,
      precision: share(both, predicted),
      recall: share(both, gold),
      f1: share(2 * both, gold + predicted),
    }));
}

function share(part: number, whole: number): number {
  return whole === 0 ? 0 : tenThousandths(part / whole);
}
