// What was really going on in a simulated reading. Only the metrics see it, after training.
import type { Population } from "../../../schemas/agent-protocol.ts";
import { AXES } from "../../../schemas/novels.ts";
import type { Trajectory } from "../../../schemas/trajectories.ts";
import { evidenceIn } from "../../agents/evidence.ts";
import { Memory } from "../../agents/memory.ts";
import { tastesIn } from "../../labels/rows/hidden.ts";
import { CHANCES, type Forecast } from "../../readers/learned/outputs.ts";
import { pullOf } from "../../readers/rules/behave.ts";
import { actionChances, dwellChances, ratingChances } from "../../readers/rules/chances.ts";
import type { ReaderModel } from "../../readers/rules/model.ts";
import { tasteOf } from "../../readers/rules/traits.ts";

export const MOVING = ["trust", "fatigue", "open_expectations"];

/** The hidden state on one turn. */
export type Truth = {
  /** The lasting tastes after it, by axis. */
  tastes: number[];
  /** The memory-only agent's weights after it. Empty where no novel is long enough for that agent. */
  filter: number[];
  /** How it changed each of MOVING. */
  changes: number[];
  confusion: number;
  /** Set if just one of the two was felt. */
  felt: "confusion" | "liking" | undefined;
  /** The simulator's own chances. Those of comments and tags rest on more than a row holds, and are NaN. */
  ceiling: Forecast;
};

/** A chapter of this much utility was liked. */
const LIKED = 0.5;

export function truthOf(
  trajectory: Trajectory,
  model: ReaderModel,
  novelNoise: number,
  population?: Population,
): Truth[] {
  const { rating_bias, reading_speed: speed, patience } = trajectory.hidden_reader_traits;
  const ratingBias = rating_bias + novelNoise;
  const tastes = tastesIn(trajectory);
  const memory = population && new Memory(population);
  let before = [model.parameters.initial_trust, 0, 0];
  return trajectory.events.map((event) => {
    const { turn, length, hidden_utility: utility, hidden_reader_state_after: mind } = event;
    const { trust, fatigue, expectations, confusion, attention } = mind;
    const pull = pullOf(model, { patience }, mind, utility);
    const known = { turn, length, utility, ratingBias, speed, confusion, attention, pull };
    const actions = actionChances(model, known);
    const after = [trust, fatigue, expectations.length];
    const changes = after.map((value, at) => value - before[at]);
    before = after;
    if (population) memory?.observe(evidenceIn(event, population));
    const [confused, liked] = [event.hidden_causes.includes("confusion"), utility >= LIKED];
    return {
      tastes: AXES.map((_, axis) => tasteOf(tastes, axis, turn, undefined)),
      filter: memory?.weights(event.scene_class) ?? [],
      changes,
      confusion,
      felt: confused === liked ? undefined : confused ? "confusion" : "liking",
      ceiling: {
        rating: ratingChances(model, utility + ratingBias),
        chances: CHANCES.map((name) => actions[name] ?? Number.NaN),
        dwell: dwellChances(model, known),
      },
    };
  });
}
