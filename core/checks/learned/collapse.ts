// A model that ignores who is reading loses nothing when it is given someone else's history.
import type { Estimate } from "../../../schemas/leaderboard.ts";
import { Means } from "../../math/ratios.ts";
import type { Predictor } from "../../readers/learned/predictor.ts";
import { rowOf } from "../../readers/learned/training/example.ts";
import { statesOf } from "../../readers/learned/training/surprise.ts";
import { ratingSurprises } from "./feedback-prediction.ts";
import type { Forecasted } from "./figures.ts";

/** How much the rating's NLL rises when the model is given another reader's state at the same turn, or their last. */
export function lostBySwapping(predictor: Predictor, all: Forecasted[]): Estimate {
  const means = new Means();
  for (const [at, own] of all.entries()) {
    const { reading } = own;
    const other = all.find((one, i) => i > at && one.reading.user !== reading.user) ?? all[0];
    if (other.reading.user === reading.user) continue;
    const states = statesOf(predictor, other.reading);
    const forecasts = own.forecasts.map((forecast, turn) =>
      reading.stars[turn] === 0
        ? forecast
        : predictor.forecast(
            states[Math.min(turn, states.length - 1)],
            rowOf(reading, reading.chapters, turn),
          ),
    );
    const usual = ratingSurprises(own);
    means.add(
      "lost",
      reading.novel,
      ratingSurprises({ reading, forecasts }).map((nll, turn) => nll - usual[turn]),
    );
  }
  return means.of("lost");
}
