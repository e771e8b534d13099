// Negative log-likelihoods of what happened, in nats.
import { surprise } from "../../../math/numbers.ts";
import { CHANCES, type Forecast } from "../outputs.ts";
import type { Predictor } from "../predictor.ts";
import { type Example, MISSING, rowOf } from "./example.ts";
import { LOSS_WEIGHTS } from "./objective.ts";

export function labelSurprise(chance: number, label: number): number {
  return surprise(label === 1 ? chance : 1 - chance);
}

export function dwellSurprise({ mean, sd }: Forecast["dwell"], logDwell: number): number {
  const error = (logDwell - mean) / sd;
  return Math.log(sd * Math.sqrt(2 * Math.PI)) + (error * error) / 2;
}

/** The state before each turn, and after the last. */
export function statesOf<S>(predictor: Pick<Predictor<S>, "first" | "next">, example: Example): S[] {
  const states = [predictor.first];
  for (let at = 0; at < example.turns; at++) {
    const [chapter, feedback] = [example.chapters, example.feedback].map((rows) => rowOf(example, rows, at));
    states.push(predictor.next(states[at], chapter, feedback));
  }
  return states;
}

/** The feedback's loss a turn, weighted as in training, and the NLL of a rating. NaN with nothing to measure. */
export function lossOn(predictor: Predictor, examples: Example[]): { loss: number; rating: number } {
  let [others, turns, rating, rated] = [0, 0, 0, 0];
  for (const example of examples) {
    const states = statesOf(predictor, example);
    for (let at = 0; at < example.turns; at++, turns++) {
      const forecast = predictor.forecast(states[at], rowOf(example, example.chapters, at));
      for (let i = 0; i < CHANCES.length; i++) {
        const label = example.labels[at * CHANCES.length + i];
        if (label !== MISSING) others += LOSS_WEIGHTS.chances * labelSurprise(forecast.chances[i], label);
      }
      const dwell = example.dwell[at];
      if (!Number.isNaN(dwell)) others += LOSS_WEIGHTS.dwell * dwellSurprise(forecast.dwell, dwell);
      if (example.stars[at] === 0) continue;
      rating += surprise(forecast.rating[example.stars[at] - 1]);
      rated++;
    }
  }
  return { loss: (rating + others) / turns, rating: rating / rated };
}
