// Fits the best fixed policy on a pilot of readers. The baseline is that policy, and every learner starts from it.

import type { Population } from "../../schemas/agent-protocol.ts";
import { AXES, type LibraryNovel } from "../../schemas/novels.ts";
import { levelsOf, perAxis } from "../feedback/levels.ts";
import { KalmanFilter } from "../math/kalman.ts";
import { argMax, tenThousandths, total } from "../math/numbers.ts";
import type { Simulation } from "../readers/rules/simulation.ts";
import { dealChapters, Episode, newSession } from "./episode.ts";

const PILOT_READERS = 600;
/** Continuity risks above which to recap. The last means never. */
const RECAP_THRESHOLDS = [0, 0.3, 0.4, 0.45, 0.5, 0.55, 0.6, 0.65, 0.7, 0.8, 1];

/** One candidate's true utility to a pilot reader, without and with a recap. */
type Trial = { risk: number; levels: number[]; plain: number; recapped: number };

export function fitPopulation(pilot: Simulation, novels: LibraryNovel[]): Population {
  const pairs = Array.from({ length: PILOT_READERS }, (_, reader) => trialsOf(pilot, reader, novels)).flat();
  const utility = (trial: Trial, threshold: number): number =>
    trial.risk > threshold ? trial.recapped : trial.plain;
  const sums = RECAP_THRESHOLDS.map((threshold) => total(pairs.map(([trial]) => utility(trial, threshold))));
  const recap_above = RECAP_THRESHOLDS[argMax(sums)];

  // Least squares on the difference between two candidates of one offer, in which the reader's mood cancels.
  const fit = new KalmanFilter(
    AXES.map(() => 0),
    AXES.map(() => 1),
  );
  const positions = [...AXES.keys()];
  for (const [a, b] of pairs) {
    const weights = a.levels.map((level, axis) => level - b.levels[axis]);
    fit.measure({ positions, weights }, utility(a, recap_above) - utility(b, recap_above), 1);
  }
  const { calibration } = pilot.world;
  return {
    weights: perAxis((axis) => tenThousandths(fit.mean[axis])),
    spread: perAxis((_, name) =>
      tenThousandths(pilot.model.parameters.taste_weight * calibration.cold_start.sd[name]),
    ),
    recap_above,
    rating_scores: calibration.ratings.scores,
  };
}

/** The offers are in random order, so the first two are a random pair and reading the first is a random choice. */
function trialsOf(pilot: Simulation, reader: number, novels: LibraryNovel[]): Trial[][] {
  const session = newSession(pilot, reader, novels);
  const episode = new Episode(session, dealChapters(session));
  const pairs: Trial[][] = [];
  while (!session.done) {
    const { candidates } = episode.offer();
    const pair = episode.offered.slice(0, 2).map((chapter, i) => ({
      risk: candidates[i].content_features.continuity_risk,
      levels: levelsOf(candidates[i].content_features),
      plain: session.utilityOf({ chapter }),
      recapped: session.utilityOf({ chapter, recap: true }),
    }));
    pairs.push(pair);
    episode.play({ chapter: episode.offered[0], recap: pair[0].recapped > pair[0].plain });
  }
  return pairs;
}
