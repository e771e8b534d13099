import type { ObservedEvent } from "../../../schemas/feedback.ts";
import { AXES } from "../../../schemas/novels.ts";
import type { Trajectory, TrajectoryEvent } from "../../../schemas/trajectories.ts";
import type { Update } from "../../../schemas/updates.ts";
import { interpretAnySplit } from "../../feedback/interpret.ts";
import { AXIS_COUNT, levelsOf } from "../../feedback/levels.ts";
import { inForce } from "../../labels/gold/agent-state.ts";
import { isTasteUpdate, signOf } from "../../labels/gold/context.ts";
import { inScope } from "../../labels/gold/scopes.ts";
import { clamp } from "../../math/numbers.ts";
import { CANDIDATES, type Cases, heldOutF1, NONE } from "./cell-classifier.ts";
import { check, type Gauge } from "./parts.ts";

const UPDATES_NEEDED = 3000;
/** The weight of one deviation of evidence from ratings, where one spoken claim has 1. */
const RATING_WORTH = 0.7;
/** Stars times deviations at which a rating speaks for a taste. */
const CLEAR_PUSH = 0.5;

/**
 * Check 4. Two table classifiers predict each turn's taste update: one from the turn alone, one from running
 * tallies of the history and the rules in force too. Neither shares the gold filter.
 */
export function lookupGauge(): Gauge {
  const alone: Cases[] = [];
  const withHistory: Cases[] = [];
  let rows = 0;
  return {
    add(trajectory) {
      const labels = Uint8Array.from(trajectory.events, labelOf);
      const cells = cellsOf(trajectory);
      alone.push({ labels, cells: cells.alone });
      withHistory.push({ labels, cells: cells.withHistory });
      for (const label of labels) if (label !== NONE) rows++;
    },
    read() {
      const [fromTurn, fromHistory] = [heldOutF1(alone), heldOutF1(withHistory)];
      const size = { rows, needs: UPDATES_NEEDED };
      return check(
        4,
        "Gold is a lookup",
        { name: "Macro-F1 of the taste update from this turn alone", value: fromTurn, max: 0.3, ...size },
        { name: "What the history adds to it", value: fromHistory - fromTurn, min: 0.15, ...size },
      );
    },
  };
}

function candidate(axis: number, sign: number): number {
  return 2 * axis + (sign > 0 ? 1 : 0);
}

/** Rolling a rule back moves the belief the other way. */
function labelOf({ gold_agent_state_update }: TrajectoryEvent): number {
  const update = gold_agent_state_update.find(isTasteUpdate);
  if (!update || update.axis === "none") return NONE;
  return candidate(AXES.indexOf(update.axis), signOf(update) * (update.operation === "roll_back" ? -1 : 1));
}

/** `value` in steps of `step`, from 0 to `2 * reach`. */
function bucket(value: number, step: number, reach: number): number {
  return clamp(Math.round(value / step), -reach, reach) + reach;
}

function cellsOf({ events }: Trajectory): { alone: Uint16Array; withHistory: Uint16Array } {
  const alone = new Uint16Array(events.length * CANDIDATES);
  const withHistory = new Uint16Array(events.length * CANDIDATES);
  const tallies = new RunningEvidence();
  const byScene = {
    conflict: new RunningEvidence(),
    social: new RunningEvidence(),
    quiet: new RunningEvidence(),
  };
  /** By candidate: the earlier turns that spoke for it. */
  const agreeing = new Array<number>(CANDIDATES).fill(0);
  const log: Update[] = [];
  events.forEach((event, at) => {
    const levels = levelsOf(event.content_features);
    const claims = claimsIn(event);
    const pushes = tallies.add(event, levels, claims);
    const here = byScene[event.scene_class];
    here.add(event, levels, claims);
    const rules = inForce(log, event.turn);
    const reaction = reactionOf(event);
    for (let axis = 0; axis < AXIS_COUNT; axis++) {
      const rule = rules.findLast((held) => held.axis === AXES[axis] && inScope(held, event));
      for (let sign = -1; sign <= 1; sign += 2) {
        const slot = at * CANDIDATES + candidate(axis, sign);
        const claim = bucket(sign * claims[axis], 1, 1);
        alone[slot] = ((claim * 7 + reaction) * 7 + bucket(sign * levels[axis], 0.7, 3)) * 2 + Number(at < 3);
        const held = !rule ? 0 : signOf(rule) !== sign ? 1 : rule.scope === "all_scenes" ? 2 : 3;
        const now = (held * 3 + claim) * 5 + bucket(sign * pushes[axis], 1, 2);
        const support = bucket(sign * tallies.support(axis), 0.5, 6);
        const supportHere = bucket(sign * here.support(axis), 1, 2);
        const earlier = Math.min(2, agreeing[candidate(axis, sign)]);
        withHistory[slot] = ((now * 13 + support) * 5 + supportHere) * 3 + earlier;
        if (sign * claims[axis] > 0 || sign * pushes[axis] >= CLEAR_PUSH) agreeing[candidate(axis, sign)]++;
      }
    }
    log.push(...event.gold_agent_state_update.filter(isTasteUpdate));
  });
  return { alone, withHistory };
}

/** By axis: 1 for each thing said that asks for more, -1 for less. */
function claimsIn({ observed_feedback: { explicit } }: ObservedEvent): number[] {
  const claims = new Array<number>(AXIS_COUNT).fill(0);
  const { stance } = interpretAnySplit(explicit);
  if (stance) claims[stance.axis] += stance.sign;
  for (const { axis, direction } of explicit.stated_preferences) {
    claims[AXES.indexOf(axis)] += direction === "more" ? 1 : -1;
  }
  return claims;
}

/** From 0 to 6: the stars, or without them a skim, nothing or a like. */
function reactionOf({ observed_feedback: { explicit, implicit } }: ObservedEvent): number {
  if (explicit.rating !== null) return Math.max(2, explicit.rating) + 1;
  return explicit.like ? 2 : implicit.fast_swipe ? 0 : 1;
}

/** For each axis on its own: the net claims, and how ratings have gone with its level. */
class RunningEvidence {
  readonly #claims = new Array<number>(AXIS_COUNT).fill(0);
  readonly #products = new Array<number>(AXIS_COUNT).fill(0);
  readonly #squares = new Array<number>(AXIS_COUNT).fill(1);
  readonly #meanLevels = new Array<number>(AXIS_COUNT).fill(0);
  /** It starts as if one four-star rating of a typical chapter had been seen. */
  #meanRating = 4;
  #ratings = 1;

  /** Returns what the turn's rating adds to each axis. */
  add(event: ObservedEvent, levels: number[], claims: number[]): number[] {
    const { rating } = event.observed_feedback.explicit;
    const pushes = new Array<number>(AXIS_COUNT).fill(0);
    for (let axis = 0; axis < AXIS_COUNT; axis++) this.#claims[axis] += claims[axis];
    if (rating === null) return pushes;
    this.#ratings++;
    for (let axis = 0; axis < AXIS_COUNT; axis++) {
      const level = levels[axis] - this.#meanLevels[axis];
      pushes[axis] = level * (rating - this.#meanRating);
      this.#products[axis] += pushes[axis];
      this.#squares[axis] += level * level;
      this.#meanLevels[axis] += level / this.#ratings;
    }
    this.#meanRating += (rating - this.#meanRating) / this.#ratings;
    return pushes;
  }

  support(axis: number): number {
    return this.#claims[axis] + (RATING_WORTH * this.#products[axis]) / Math.sqrt(this.#squares[axis]);
  }
}
