import type { Output } from "../../../schemas/common.ts";
import { Rating } from "../../../schemas/reality.ts";
import { RatingSample } from "../../checks/reality/sample.ts";
import { linesOf, parseStored } from "../../io/store/objects.ts";
import type { Store } from "../../io/store/store.ts";

/** The sample of some files of JSON lines, a Rating each. They may be of any size. */
export async function loadRatings(store: Store, files: Output[]): Promise<Rating[]> {
  const sample = new RatingSample();
  for (const { key } of files) {
    for await (const line of linesOf(store.read(key))) sample.add(parseStored(store, key, line, Rating));
  }
  return sample.ratings();
}
