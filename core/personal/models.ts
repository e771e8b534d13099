// The models that were trained on a personal source. They lie outside the store, so `forget` can only name them.
import * as z from "zod";
import { Sha256 } from "../../schemas/common.ts";
import { keys } from "../io/store/layout.ts";
import { inParallel, listAll, readJson, writeJson } from "../io/store/objects.ts";
import type { Store } from "../io/store/store.ts";
import { copiesOf } from "./copies.ts";
import type { Traces } from "./tombstones.ts";

/** It names the stored copies that were read, and no person. */
const ModelRecord = z.object({ weights_sha256: Sha256, folder: z.string(), copies: z.array(Sha256) });
export type TrainedModel = Omit<z.infer<typeof ModelRecord>, "copies">;

/** Call it before the source is read. What it gives records the model that was then made. */
export async function modelRecorder(
  store: Store,
  source: string,
): Promise<(model: TrainedModel) => Promise<unknown>> {
  const copies = (await copiesOf(store, source)).flatMap(({ stored }) => stored?.sha256 ?? []);
  return (model) =>
    writeJson(store, `${keys.models(source)}${model.weights_sha256}.json`, { ...model, copies });
}

/** Those that may have learned from these people, or without them, from anyone. */
export async function modelsThatDrewOn(
  store: Store,
  source: string,
  people?: Traces[],
): Promise<TrainedModel[]> {
  const found = (await listAll(store, keys.models(source))).map(({ key }) => key).sort();
  const theirs = people?.flatMap(({ copies, may_train, train_unstated }) =>
    may_train || train_unstated ? copies : [],
  );
  return (await inParallel(found, (key) => readJson(store, key, ModelRecord)))
    .filter(({ copies }) => theirs?.some((copy) => copies.includes(copy)) ?? true)
    .map(({ copies, ...model }) => model);
}
