// Fits the best fixed policy on a sample of readers. The baseline is that policy, and every learner starts from it.

import type { Answer, Offer, Population } from "../../schemas/agent-protocol.ts";
import { AXES, type LibraryNovel } from "../../schemas/novels.ts";
import { now } from "../awaitable.ts";
import { levelsOf, perAxis } from "../feedback/levels.ts";
import { KalmanFilter } from "../math/kalman.ts";
import { argMax, tenThousandths, total } from "../math/numbers.ts";
import type { ReaderKind, SimulatedReader } from "../readers/reader.ts";
import type { Simulation } from "../readers/rules/simulation.ts";
import { Choosing, choosingSeat } from "./choosing.ts";
import { Episode, play } from "./episode.ts";

const SAMPLE_READERS = 600;
/** Continuity risks above which to recap. The last means never. */
const RECAP_THRESHOLDS = [0, 0.3, 0.4, 0.45, 0.5, 0.55, 0.6, 0.65, 0.7, 0.8, 1];

/** One candidate's true utility to a reader, without and with a recap. */
type Utilities = { risk: number; levels: number[]; plain: number; recapped: number };

export function fitPopulation(kind: ReaderKind, sample: Simulation, novels: LibraryNovel[]): Population {
  const seats = Array.from({ length: SAMPLE_READERS }, (_, reader) => choosingSeat(sample, reader, novels));
  const pairs = seats.flatMap((seat) => pairsOf(kind(seat), new Choosing(seat)));
  const utility = (one: Utilities, threshold: number): number =>
    one.risk > threshold ? one.recapped : one.plain;
  const sums = RECAP_THRESHOLDS.map((threshold) => total(pairs.map(([one]) => utility(one, threshold))));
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
  const { calibration } = sample.world;
  return {
    weights: perAxis((axis) => tenThousandths(fit.mean[axis])),
    spread: perAxis((_, name) =>
      tenThousandths(sample.model.parameters.taste_weight * calibration.cold_start.sd[name]),
    ),
    recap_above,
    rating_scores: calibration.ratings.scores,
  };
}

/** The offers are in random order, so the first two are a random pair and reading the first is a random choice. */
function pairsOf(reader: SimulatedReader, task: Choosing): Utilities[][] {
  const pairs: Utilities[][] = [];
  const choose = ({ candidates }: Offer): Answer => {
    const pair = task.offered.slice(0, 2).map((chapter, i) => ({
      risk: candidates[i].content_features.continuity_risk,
      levels: levelsOf(candidates[i].content_features),
      plain: reader.utilityOf({ chapter }),
      recapped: reader.utilityOf({ chapter, recap: true }),
    }));
    pairs.push(pair);
    return { chapter_id: candidates[0].chapter_id, recap: pair[0].recapped > pair[0].plain };
  };
  now(play(new Episode(task, reader), { choose, observe: () => undefined }));
  return pairs;
}
