// What is known before training: how often things happen, and the weights to begin from.

import { Channel, Draws, streamOf } from "../../../math/draws.ts";
import { total } from "../../../math/numbers.ts";
import { STARS, USUAL_LOG_DWELL } from "../feedback-inputs.ts";
import { type Layout, ONE } from "../layout.ts";
import { CHANCES, type Forecast } from "../outputs.ts";
import { type Example, MISSING } from "./example.ts";

/** The best forecast that is the same for every turn. Each count begins with one imagined case. */
export function usualForecast(examples: Example[]): Forecast {
  const stars = STARS.map(() => 1);
  const [done, known] = [CHANCES.map(() => 0.5), CHANCES.map(() => 1)];
  let [timed, sum, squares] = [1, 0, 1];
  for (const example of examples) {
    for (const given of example.stars) if (given > 0) stars[given - 1]++;
    for (let at = 0; at < example.labels.length; at++) {
      if (example.labels[at] === MISSING) continue;
      done[at % CHANCES.length] += example.labels[at];
      known[at % CHANCES.length]++;
    }
    for (const dwell of example.dwell) {
      if (Number.isNaN(dwell)) continue;
      timed++;
      sum += dwell - USUAL_LOG_DWELL;
      squares += (dwell - USUAL_LOG_DWELL) * (dwell - USUAL_LOG_DWELL);
    }
  }
  const mean = sum / timed;
  return {
    rating: stars.map((count) => count / total(stars)),
    chances: done.map((count, at) => count / known[at]),
    dwell: { mean: USUAL_LOG_DWELL + mean, sd: Math.sqrt(squares / timed - mean * mean) },
  };
}

/** The layout's own starting values, with each chance at its usual rate. */
export function startingWeights(layout: Layout, { chances }: Forecast, seed: number): Float32Array {
  const weights = Object.entries(layout).flatMap(([name, { rows, columns, noise = 0, start }]) => {
    const draws = new Draws(streamOf(seed, `weights ${name}`), 0);
    return Array.from({ length: rows * columns }, (_, at) => {
      const [row, column] = [Math.floor(at / columns), at % columns];
      if (name === "logits_direct" && row === ONE) return Math.log(chances[column] / (1 - chances[column]));
      return (start?.(row, column) ?? 0) + (noise / Math.sqrt(rows)) * draws.normal(at, Channel.example);
    });
  });
  return Float32Array.from(weights);
}
