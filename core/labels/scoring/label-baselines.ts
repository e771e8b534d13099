// What can be predicted without reading the history: a model that beats neither has learned nothing from it.
import type { HumanEvent } from "../../../schemas/human-rows.ts";
import { compareText } from "../../digest.ts";
import { interpret } from "../../feedback/interpret.ts";
import { CONTINUITY, levelsOf } from "../../feedback/levels.ts";

/** A cell with fewer examples than this gives way to a coarser one. */
const MIN_EXAMPLES = 5;

/** The cells that a turn falls in, finest first. The last holds every example. */
export function cellsOf({ observed_feedback, hook, content_features, scene_class }: HumanEvent): string[] {
  const { explicit, implicit } = observed_feedback;
  const { stance, remark } = interpret(explicit);
  const words = [stance?.liked, remark, explicit.stated_preferences.length];
  const mood = explicit.rating === null ? null : Math.sign(explicit.rating - 3);
  const signs = [hook.kind !== "none", implicit.reread, levelsOf(content_features)[CONTINUITY] > 0];
  const finest = [...words, ...signs, mood, explicit.like, implicit.fast_swipe, scene_class];
  return [finest, [...words, ...signs, mood], [...words, ...signs], words, []].map((cell) =>
    JSON.stringify(cell),
  );
}

/** Predicts the commonest set of labels in a cell. */
export class Lookup {
  readonly #cells = new Map<string, Map<string, number>>();

  learn(cells: string[], labels: string[]): void {
    const key = labels.join("\n");
    for (const cell of cells) {
      const counts = this.#cells.get(cell) ?? new Map<string, number>();
      this.#cells.set(cell, counts.set(key, (counts.get(key) ?? 0) + 1));
    }
  }

  predict(cells: string[]): string[] {
    for (const cell of cells) {
      const counts = [...(this.#cells.get(cell) ?? [])];
      if (counts.reduce((sum, [, count]) => sum + count, 0) < (cell === cells.at(-1) ? 1 : MIN_EXAMPLES))
        continue;
      return counts.sort(([a, m], [b, n]) => n - m || compareText(a, b))[0][0].split("\n");
    }
    return [];
  }
}
