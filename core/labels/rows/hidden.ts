import { AXES } from "../../../schemas/novels.ts";
import type { ReaderProfile, ReaderState, ReaderTraits, Trajectory } from "../../../schemas/trajectories.ts";
import { hundredths } from "../../math/numbers.ts";
import type { Mind } from "../../readers/rules/mind.ts";
import type { Traits } from "../../readers/rules/traits.ts";

// The hidden state as it is released, and back.

export function profileOf({ taste }: Traits): ReaderProfile {
  const [fast_pacing, agency, female_agency, lore, risk, tension, dialogue, sentiment] = taste;
  return { fast_pacing, agency, female_agency, lore, consistency: 0 - risk, tension, dialogue, sentiment };
}

export function traitsRow(traits: Traits): ReaderTraits {
  return {
    prototype: traits.prototype,
    rating_bias: traits.ratingBias,
    reading_speed: traits.speed,
    talkativeness: traits.talkativeness,
    sarcasm: traits.sarcasm,
    patience: traits.patience,
    implicit_axes: AXES.filter((_, axis) => traits.implicit[axis]),
    contextual_axes: traits.reversedIn.flatMap((scene, axis) =>
      scene ? [{ axis: AXES[axis], reversed_in: scene }] : [],
    ),
    flips: traits.flip ? [{ axis: AXES[traits.flip.axis], turn: traits.flip.turn }] : [],
  };
}

export function stateOf(mind: Mind): ReaderState {
  return {
    trust: hundredths(mind.trust),
    fatigue: hundredths(mind.fatigue),
    confusion: hundredths(mind.confusion),
    attention: hundredths(mind.attention),
    expectations: mind.expectations.map(({ kind, name }) => `${kind}:${name}`),
    created_tastes: mind.created ? [{ axis: AXES[mind.created.axis], weight: mind.created.weight }] : [],
  };
}

export type Tastes = Pick<Traits, "taste" | "reversedIn" | "flip">;

/** A released row holds a reader's tastes exactly. */
export function tastesIn(
  trajectory: Pick<Trajectory, "hidden_initial_reader_profile" | "hidden_reader_traits">,
): Tastes {
  const { fast_pacing, agency, female_agency, lore, consistency, tension, dialogue, sentiment } =
    trajectory.hidden_initial_reader_profile;
  const { contextual_axes, flips } = trajectory.hidden_reader_traits;
  return {
    taste: [fast_pacing, agency, female_agency, lore, -consistency, tension, dialogue, sentiment],
    reversedIn: AXES.map((name) => contextual_axes.find(({ axis }) => axis === name)?.reversed_in),
    flip: flips[0] && { axis: AXES.indexOf(flips[0].axis), turn: flips[0].turn },
  };
}
