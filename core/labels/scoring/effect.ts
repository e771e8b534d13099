// What updates are worth: an agent that holds them picks this reader's next chapter, and the hidden tastes judge it.
import type { Calibration } from "../../../schemas/calibration.ts";
import { AXES, type ChapterFacts } from "../../../schemas/novels.ts";
import type { ScoredUpdate } from "../../../schemas/predictions.ts";
import type { StateUpdateExample } from "../../../schemas/state-updates.ts";
import { levelsOf } from "../../feedback/levels.ts";
import { dot, total } from "../../math/numbers.ts";
import { tasteOf } from "../../readers/rules/traits.ts";
import { POLICY } from "../gold/policy.ts";
import { PROBE_WINDOW } from "../gold/probes.ts";
import { SCOPES } from "../gold/scopes.ts";
import type { Tastes } from "../rows/hidden.ts";

/** As in the closed loop. */
const OFFERED = 4;

export type Moment = Pick<StateUpdateExample, "turn" | "agent_state_before" | "hidden_hindsight">;

/**
 * Gives, for any updates, how much better the next pick suits the reader's true tastes than it would without them.
 * `chapters` are the story's, of which the first `turn` have been read.
 */
export function effectAt(
  { turn, agent_state_before: { memory, critic, generator }, hidden_hindsight }: Moment,
  tastes: Tastes,
  chapters: readonly ChapterFacts[],
  { cold_start }: Calibration,
): (updates: ScoredUpdate[]) => number {
  const [made] = hidden_hindsight.reader_state.created_tastes;
  const created = made && { axis: AXES.indexOf(made.axis), weight: made.weight };
  const ahead = chapters.slice(turn, turn + PROBE_WINDOW).map((chapter) => {
    const levels = levelsOf(chapter.content_features);
    const truth = AXES.map((_, axis) => tasteOf(tastes, axis, turn + 1, chapter.scene_class, created));
    return { chapter, levels, worth: dot(truth, levels) };
  });

  function worthWith(rules: ScoredUpdate[]): number {
    const values = ahead.map(({ chapter, levels }) => {
      const weights = AXES.map((axis) => {
        const rule = rules.findLast((one) => one.axis === axis && SCOPES[one.scope](chapter, ""));
        return rule ? (rule.direction === "more" ? 1 : -1) * POLICY.voiced_taste : cold_start.mean[axis];
      });
      return dot(weights, levels);
    });
    const ranked = [...values.keys()].sort((a, b) => values[b] - values[a]);
    return total(chancesOfPick(ahead.length).map((chance, rank) => chance * ahead[ranked[rank]].worth));
  }

  const held = applied([], [...memory, ...critic, ...generator]);
  const without = worthWith(held);
  return (updates) => (updates.length === 0 ? 0 : worthWith(applied(held, updates)) - without);
}

/** The rules about taste after some updates. Of those on one axis, the last that covers a chapter decides. */
function applied(held: ScoredUpdate[], updates: ScoredUpdate[]): ScoredUpdate[] {
  let rules = held;
  for (const update of updates) {
    const { operation, axis, direction } = update;
    if (direction !== "more" && direction !== "less") continue;
    if (operation === "add_or_increase_weight" || operation === "supersede") rules = [...rules, update];
    if (operation === "roll_back")
      rules = rules.filter(
        (rule) => rule.axis !== axis || rule.direction !== direction || rule.scope !== update.scope,
      );
  }
  return rules;
}

/** By rank among `count` chapters: the chance of being the best of a random offer. So nothing need be drawn. */
function chancesOfPick(count: number): number[] {
  const offered = Math.min(OFFERED, count);
  const chances: number[] = [];
  for (let [rank, noneBetter] = [0, 1]; rank <= count - offered && count > 0; rank++) {
    chances.push((noneBetter * offered) / (count - rank));
    noneBetter -= chances[rank];
  }
  return chances;
}
