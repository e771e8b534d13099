import type { Calibration } from "../../../schemas/calibration.ts";
import type { Trajectory } from "../../../schemas/trajectories.ts";
import { AXIS_COUNT, levelsOf } from "../../feedback/levels.ts";
import { isTasteUpdate } from "../../labels/gold/context.ts";
import { tastesIn } from "../../labels/rows/hidden.ts";
import { isBorneOut } from "../../labels/rows/hindsight.ts";
import { Channel, Draws, streamOf } from "../../math/draws.ts";
import { total } from "../../math/numbers.ts";
import { Correlation, rankCorrelation } from "../../math/statistics.ts";
import { parameterValues } from "../../readers/rules/parameters.ts";
import { tasteOf } from "../../readers/rules/traits.ts";
import { check, type Gauge } from "./parts.ts";

/** Check 5. */
export function trueSignGauge(): Gauge {
  let rows = 0;
  let right = 0;
  return {
    add(trajectory) {
      const tastes = tastesIn(trajectory);
      for (const event of trajectory.events) {
        for (const update of event.gold_agent_state_update) {
          if (!isTasteUpdate(update) || update.operation === "roll_back") continue;
          rows++;
          if (isBorneOut(tastes, event, update)) right++;
        }
      }
    },
    read: () =>
      check(5, "Gold is wrong", {
        name: "Added taste rules with the true sign",
        value: right / rows,
        min: 0.85,
        rows,
        needs: 500,
      }),
  };
}

/** Check 6. The baseline is each reader's own mean rating, so neither bias nor the novel counts as a gain. */
export function textGauge(): Gauge {
  const [inOrder, shuffled, overall] = [new Correlation(), new Correlation(), new Correlation()];
  const stream = streamOf(0, "shuffle");
  let readers = 0;
  const gain = (within: Correlation): number => (within.r * within.r * within.spread) / overall.spread;
  return {
    add(trajectory) {
      const { ratings, matches } = ratedTurns(trajectory);
      const draws = new Draws(stream, readers++);
      const order = ratings.map((_, at) => ({ at, key: draws.uniform(at, Channel.audit) }));
      order.sort((a, b) => a.key - b.key);
      const [meanRating, meanMatch] = [total(ratings) / ratings.length, total(matches) / ratings.length];
      ratings.forEach((rating, at) => {
        overall.add(0, rating);
        inOrder.add(matches[at] - meanMatch, rating - meanRating);
        shuffled.add(matches[order[at].at] - meanMatch, rating - meanRating);
      });
    },
    read() {
      const size = { rows: overall.count, needs: 3000 };
      return check(
        6,
        "Ratings ignore the text",
        { name: "R² gained from taste × features", value: gain(inOrder), min: 0.05, ...size },
        { name: "The same with each reader's chapters shuffled", value: gain(shuffled), max: 0.01, ...size },
      );
    },
  };
}

function ratedTurns(trajectory: Trajectory): { ratings: number[]; matches: number[] } {
  const tastes = tastesIn(trajectory);
  const ratings: number[] = [];
  const matches: number[] = [];
  for (const { observed_feedback, content_features, turn, scene_class } of trajectory.events) {
    if (observed_feedback.explicit.rating === null) continue;
    const levels = levelsOf(content_features);
    let match = 0;
    for (let axis = 0; axis < AXIS_COUNT; axis++)
      match += tasteOf(tastes, axis, turn, scene_class) * levels[axis];
    ratings.push(observed_feedback.explicit.rating);
    matches.push(match);
  }
  return { ratings, matches };
}

/** Check 9. Dwell is set against the time that a typical reader of the language needs. */
export function dwellGauge(calibration: Calibration): Gauge {
  const { words_per_minute, characters_per_minute } = parameterValues(calibration.parameters);
  const dwells: number[] = [];
  const utilities: number[] = [];
  return {
    add({ events, language }) {
      const speed = language === "zh" ? characters_per_minute : words_per_minute;
      for (const { observed_feedback, length, hidden_utility } of events) {
        dwells.push((observed_feedback.implicit.dwell_time_sec * speed) / Math.max(1, length));
        utilities.push(hidden_utility);
      }
    },
    read: () =>
      check(9, "Dwell gives it away", {
        name: "Rank correlation of length-adjusted dwell with utility",
        value: rankCorrelation(dwells, utilities),
        min: 0.1,
        max: 0.4,
        rows: dwells.length,
        needs: 5000,
      }),
  };
}
