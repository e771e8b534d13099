import type { LoggedReading, Prediction } from "../../../schemas/model.ts";
import { CHANCES, type Chance } from "./outputs.ts";
import { Follower, type Predictor } from "./predictor.ts";

/** The weights hold about seven digits. */
const rounded = (value: number): number => Math.round(value * 1e6) / 1e6;

/** Each turn's prediction, from its chapter and the turns before it. */
export function predictReading(
  predictor: Predictor,
  { trajectory_id, language, events }: LoggedReading,
): Prediction[] {
  const follower = new Follower(predictor, language);
  return events.map((event) => {
    const { rating, chances, dwell } = follower.forecast(event);
    follower.observe(event);
    const chanceOf = (name: Chance): number => rounded(chances[CHANCES.indexOf(name)]);
    return {
      trajectory_id,
      turn: event.turn,
      rating: rating.map(rounded),
      like: chanceOf("like"),
      favorite: chanceOf("favorite"),
      continue_next: chanceOf("continue_next"),
      fast_swipe: chanceOf("fast_swipe"),
      reread: chanceOf("reread"),
      log_dwell: { mean: rounded(dwell.mean), sd: rounded(dwell.sd) },
    };
  });
}
