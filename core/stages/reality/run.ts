import * as z from "zod";
import { Output } from "../../../schemas/common.ts";
import { realityOf } from "../../model/reality/reality.ts";
import { loadWorld } from "../calibrate/world-file.ts";
import { loadRatings } from "../sift/ratings-file.ts";
import { saveDocuments, taskOf } from "../task.ts";

/** Each of `ratings` is JSON lines, a Rating each. */
export const RealityInput = z.object({ world: Output, ratings: z.array(Output) });
export type RealityInput = z.infer<typeof RealityInput>;

export const task = taskOf(RealityInput, async (input, { store, workspace }) => {
  const reality = realityOf(await loadRatings(store, input.ratings), await loadWorld(store, input.world));
  return { documents: await saveDocuments(workspace, { "reality.json": reality }) };
});
