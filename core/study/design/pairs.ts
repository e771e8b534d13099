// Learns a reader's tastes from choices between two passages, and picks the pair that will teach most.

import type { Population } from "../../../schemas/agent-protocol.ts";
import { AXES } from "../../../schemas/novels.ts";
import type { Step, StepOf } from "../../../schemas/pilot.ts";
import { weightsOf } from "../../agents/agent.ts";
import { Channel, type Draws } from "../../math/draws.ts";
import { KalmanFilter, type Terms } from "../../math/kalman.ts";
import { logistic } from "../../math/numbers.ts";
import type { Passage } from "./passages.ts";
import type { Shelf } from "./shelf.ts";

/** Assumed: how far, in utility, a choice is from the reader's true difference. */
const CHOICE_NOISE = 0.8;
/** A logistic curve this steep is within 0.01 of the normal one. */
const STEEPNESS = 1.702;
const PAIRS_WEIGHED = 100;
const POSITIONS = [...AXES.keys()];

function priorOf(population: Population): KalmanFilter {
  return new KalmanFilter(
    weightsOf(population),
    AXES.map((axis) => population.spread[axis]),
  );
}

/** The first passage's levels less the second's. */
export function differenceOf({ passages }: Shelf, ids: string[]): Terms {
  const [a, b] = ids.map((id) => passages.get(id)?.levels ?? []);
  return { positions: POSITIONS, weights: a.map((level, axis) => level - b[axis]) };
}

/** 1 if the first side was chosen, -1 if the second, and else 0. */
export function signOf({ answer }: StepOf<"pair">): number {
  return answer?.choice === "0" ? 1 : answer?.choice === "1" ? -1 : 0;
}

export function tastesFrom(shelf: Shelf, steps: Step[]): KalmanFilter {
  const belief = priorOf(shelf.population);
  for (const step of steps) {
    const sign = step.kind === "pair" && step.passages.length > 0 && signOf(step);
    if (!sign) continue;
    const terms = differenceOf(shelf, step.passages);
    // The one linear measurement that moves the mean and variance as the choice does.
    const [mean, variance] = [belief.expect(terms), belief.varianceOf(terms)];
    const spread = Math.sqrt(variance + CHOICE_NOISE ** 2);
    const chance = logistic((STEEPNESS * sign * mean) / spread);
    const total = spread ** 2 / (STEEPNESS ** 2 * chance * (1 - chance));
    belief.measure(
      terms,
      mean + (sign * STEEPNESS * (1 - chance) * total) / spread,
      Math.sqrt(Math.max(total - variance, CHOICE_NOISE ** 2)),
    );
  }
  return belief;
}

/** Of `weighed` random pairs of unseen passages, the one whose answer would teach most about the tastes. */
export function nextPair(
  shelf: Shelf,
  steps: Step[],
  unseen: Passage[],
  draws: Draws,
  weighed = PAIRS_WEIGHED,
): string[] {
  const belief = tastesFrom(shelf, steps);
  const { length } = unseen;
  let best = { pair: unseen, worth: -1 };
  for (let part = 0; part < weighed; part++) {
    // Both draws are alike, so the sides are random.
    const first = draws.below(length, steps.length, Channel.policy, part);
    const second = (first + 1 + draws.below(length - 1, steps.length, Channel.audit, part)) % length;
    const [a, b] = [unseen[first], unseen[second]];
    const terms = { positions: POSITIONS, weights: a.levels.map((level, axis) => level - b.levels[axis]) };
    const variance = belief.varianceOf(terms);
    const spread = Math.sqrt(variance + CHOICE_NOISE ** 2);
    const chance = logistic((STEEPNESS * belief.expect(terms)) / spread);
    const worth = (chance * (1 - chance) * variance) / spread ** 2;
    if (worth > best.worth) best = { pair: [a, b], worth };
  }
  return best.pair.map(({ id }) => id);
}
