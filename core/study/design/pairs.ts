// Learns a reader's tastes from choices between two passages, and picks the pair that will teach most.

import type { Population } from "../../../schemas/agent-protocol.ts";
import { AXES } from "../../../schemas/novels.ts";
import type { Step } from "../../../schemas/pilot.ts";
import { weightsOf } from "../../agents/agent.ts";
import { Channel, type Draws } from "../../math/draws.ts";
import { KalmanFilter, type Terms } from "../../math/kalman.ts";
import { logistic } from "../../math/numbers.ts";
import type { Shelf } from "./shelf.ts";

/** Assumed: how far, in utility, a choice is from the reader's true difference. */
const CHOICE_NOISE = 0.8;
/** A logistic curve this steep is within 0.01 of the normal one. */
const STEEPNESS = 1.702;
const PAIRS_WEIGHED = 250;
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

export function tastesFrom(shelf: Shelf, steps: Step[]): KalmanFilter {
  const belief = priorOf(shelf.population);
  for (const step of steps) {
    if (step.kind !== "pair" || !step.answer) continue;
    const terms = differenceOf(shelf, step.passages);
    if (step.answer.choice === "neither") continue;
    // The one linear measurement that moves the mean and variance as the choice does.
    const sign = step.answer.choice === "0" ? 1 : -1;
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
export function nextPair(shelf: Shelf, steps: Step[], draws: Draws, weighed = PAIRS_WEIGHED): string[] {
  const belief = tastesFrom(shelf, steps);
  const seen = new Set(steps.flatMap((step) => (step.kind === "pair" ? step.passages : [])));
  const ids = [...shelf.passages.keys()].filter((id) => !seen.has(id));
  let best = { pair: ids, worth: -1 };
  for (let part = 0; part < weighed; part++) {
    // Both draws are alike, so the sides are random.
    const first = draws.below(ids.length, steps.length, Channel.policy, part);
    const pair = [
      ids[first],
      ids[(first + 1 + draws.below(ids.length - 1, steps.length, Channel.audit, part)) % ids.length],
    ];
    const terms = differenceOf(shelf, pair);
    const variance = belief.varianceOf(terms);
    const spread = Math.sqrt(variance + CHOICE_NOISE ** 2);
    const chance = logistic((STEEPNESS * belief.expect(terms)) / spread);
    const worth = (chance * (1 - chance) * variance) / spread ** 2;
    if (worth > best.worth) best = { pair, worth };
  }
  return best.pair;
}
