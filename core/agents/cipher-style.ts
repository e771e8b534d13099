// After CIPHER (Gao et al. 2024): induce a preference from each piece of feedback, and for a new context merge
// those of the most similar past contexts. Here a preference is a weight an axis, where CIPHER's is text.
import type { Population } from "../../schemas/agent-protocol.ts";
import { AXES, type SceneClass } from "../../schemas/novels.ts";
import { dot } from "../math/numbers.ts";
import { type Learner, weightsOf } from "./agent.ts";
import { VOICED_WEIGHT } from "./evidence.ts";

const NEIGHBOURS = 5;
/** The squared distance that another scene class adds. */
const OTHER_SCENE = 2;
/** The population's weights count for this many neighbours. */
const PRIOR_WEIGHT = 3;
/** The share of a surprising rating that is laid on each deviation of each feature. */
const BLAME = 0.2;

type Context = { scene: SceneClass; levels: number[] };

export function cipherStyle(population: Population): Learner {
  const weights = weightsOf(population);
  const past: (Context & { induced: number[] })[] = [];
  const ratings = { sum: population.rating_scores[3], count: 1 };
  return {
    value({ scene_class }, levels) {
      const distances = past.map((entry) => distance(entry, scene_class, levels));
      const neighbours = Math.min(NEIGHBOURS, past.length);
      let merged = 0;
      for (let taken = 0; taken < neighbours; taken++) {
        const nearest = distances.indexOf(Math.min(...distances));
        distances[nearest] = Number.POSITIVE_INFINITY;
        merged += dot(past[nearest].induced, levels);
      }
      return dot(weights, levels) + merged / (neighbours + PRIOR_WEIGHT);
    },
    observe({ event, levels, liking, voiced }) {
      if (!liking && voiced.length === 0) return;
      const rest = liking ? liking.value - dot(weights, levels) : 0;
      const surprise = liking ? rest - ratings.sum / ratings.count : 0;
      if (liking) Object.assign(ratings, { sum: ratings.sum + rest, count: ratings.count + 1 });
      const induced = AXES.map((_, axis) => BLAME * surprise * levels[axis]);
      for (const { axis, sign } of voiced) induced[axis] += PRIOR_WEIGHT * sign * VOICED_WEIGHT;
      past.push({ scene: event.scene_class, levels, induced });
    },
  };
}

function distance(past: Context, scene: SceneClass, levels: number[]): number {
  let sum = past.scene === scene ? 0 : OTHER_SCENE;
  for (let axis = 0; axis < levels.length; axis++) {
    const gap = past.levels[axis] - levels[axis];
    sum += gap * gap;
  }
  return sum;
}
