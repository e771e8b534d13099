// Compares predicted updates with gold. An example's label in each facet is a set, and "none" stands for no update.
import type { ScoredUpdate } from "../../../schemas/predictions.ts";
import { compareText } from "../../digest.ts";
import { tenThousandths, total } from "../../numbers.ts";

const FACETS = {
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
      const counts = this.#labels.get(label) ?? { gold: 0, predicted: 0, both: 0 };
      this.#labels.set(label, counts);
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
