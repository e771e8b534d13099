// Sets simulated readers beside the people who rated the build's novels.

import { CALIBRATE } from "../calibrate/stage.ts";
import { LABEL, labelled } from "../label/stage.ts";
import { SIFT, siftedRatings } from "../sift/stage.ts";
import type { Stage } from "../stage.ts";
import { Documents, resultOf, unlessReused } from "../stage.ts";
import { TRAIN, trainedWeights } from "../train/stage.ts";
import type { RealityInput } from "./run.ts";

const SECONDS = 10;

export const REALITY: Stage<RealityInput, Documents> = {
  name: "reality",
  phase: "derive",
  reads: [SIFT, CALIBRATE, LABEL, TRAIN],
  releases: ["documents"],
  batches: 1,
  large: true,
  result: Documents,
  async plan(view) {
    const found = [...(await siftedRatings(view)), ...(await labelled(view))];
    const ratings = found.map(({ ratings }) => ratings).filter(({ bytes }) => bytes > 0);
    if (ratings.length === 0) return [];
    return [
      {
        input: { world: (await resultOf(view, CALIBRATE)).world, ratings, model: await trainedWeights(view) },
      },
    ];
  },
  estimate(outlook) {
    const sifted = outlook.earlier.some(
      ({ stage, run, reused }) => (stage === SIFT || stage === LABEL) && run + reused > 0,
    );
    return unlessReused(outlook, Number(sifted), sifted ? SECONDS : 0);
  },
};
