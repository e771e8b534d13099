import * as z from "zod";
import { Output } from "../../../schemas/common.ts";
import { realityOf } from "../../checks/reality/reality.ts";
import { loadWorld } from "../calibrate/world-file.ts";
import { loadRatings } from "../sift/ratings-file.ts";
import { saveDocuments, taskOf } from "../task.ts";
import { loadWeights } from "../train/weights-file.ts";

/** Each of `ratings` is JSON lines, a Rating each. */
export const RealityInput = z.object({ world: Output, ratings: z.array(Output), model: Output.optional() });
export type RealityInput = z.infer<typeof RealityInput>;

export const task = taskOf(RealityInput, async (input, { store, workspace }) => {
  const [ratings, world] = [await loadRatings(store, input.ratings), await loadWorld(store, input.world)];
  const reality = realityOf(ratings, world);
  if (reality && input.model) {
    const { learnedOnPeople } = await import("../../checks/reality/learned.ts");
    reality.learned_reader = await learnedOnPeople(ratings, world, await loadWeights(store, input.model));
  }
  return { documents: await saveDocuments(workspace, { "reality.json": reality }) };
});
