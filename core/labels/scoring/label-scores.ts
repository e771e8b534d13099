// Compares predicted updates with gold. An example's label in each facet is a set, and "none" stands for no update.
import type { ScoredUpdate } from "../../../schemas/predictions.ts";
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

export type FacetScore = {
  /** The share of examples whose set of labels is exactly right. */
  accuracy: number;
  /** The same over all turns, of which the examples are a weighted sample. */
  weighted_accuracy: number;
  /** Over the labels that gold has. */
  macro_f1: number;
  labels: { label: string; examples: number; precision: number; recall: number; f1: number }[];
};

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
  readonly #labels = new Map<string, { gold: number; predicted: number; both: number }>();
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
    const labels = [...this.#labels]
      .sort(([a], [b]) => compareText(a, b))
      .map(([label, { gold, predicted, both }]) => ({
        label,
        examples: gold,
        precision: share(both, predicted),
        recall: share(both, gold),
        f1: share(2 * both, gold + predicted),
      }));
    const inGold = labels.filter((label) => label.examples > 0);
    const macro_f1 = share(total(inGold.map(({ f1 }) => f1)), inGold.length);
    return {
      accuracy: share(right, examples),
      weighted_accuracy: share(rightWeight, weight),
      macro_f1,
      labels,
    };
  }
}

function share(part: number, whole: number): number {
  return whole === 0 ? 0 : tenThousandths(part / whole);
}
