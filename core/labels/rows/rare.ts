// Some operations are so rare that a test split would hold a handful. So a few of the first readers are sought
// out: candidates read until one's feedback gives that operation.

import type { Operation } from "../../../schemas/updates.ts";
import { streamOf } from "../../math/draws.ts";
import { newSession, readOn, type Session } from "../../readers/rules/session.ts";
import { novelsOf, type Simulation } from "../../readers/rules/simulation.ts";
import { labelTurns } from "../gold/labeller.ts";

/** With more readers than this, rare operations come often enough unsought. */
export const SOUGHT_AMONG = 10_000;

/** By a reader's number within each round of 200. */
const ROUND = 200;
const SOUGHT: Partial<Record<number, Operation>> = {
  39: "supersede",
  79: "roll_back",
  119: "ask_user",
  159: "supersede",
  199: "roll_back",
};
const CANDIDATES = 500;
/** A shorter reading, or one in the `wild`, has too little feedback to make a rule and then reverse it. */
const LEAST_TURNS = 20;

export type Sought = { operation: Operation; begin(): Session };

/** Undefined if that reader is left to chance. */
export function seek(simulation: Simulation, reader: number): Sought | undefined {
  const { world } = simulation;
  const operation = SOUGHT[reader % ROUND];
  if (!operation || reader >= SOUGHT_AMONG || world.regime === "wild" || world.max_turns < LEAST_TURNS)
    return;
  const novels = novelsOf(world, "test").filter(({ chapters }) => chapters.length >= LEAST_TURNS);
  if (novels.length === 0) return;
  const candidates = { ...simulation, stream: streamOf(world.seed, `candidates for ${reader}`) };
  for (let candidate = 0; candidate < CANDIDATES; candidate++) {
    const begin = (): Session => newSession(candidates, candidate, { novels, split: "test" });
    const labels = labelTurns(world.calibration, readOn(begin()));
    if (labels.some(({ updates }) => updates.some((update) => update.operation === operation))) {
      return { operation, begin };
    }
  }
}
