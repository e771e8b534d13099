// The models that were trained on a personal source. They lie outside the store, so `forget` can only name them.
import * as z from "zod";
import { Sha256 } from "../../schemas/common.ts";
import type { SourceEntry } from "../../schemas/release.ts";
import { digestOf } from "../digest.ts";
import { keys } from "../io/store/layout.ts";
import { inParallel, listAll, readJson, writeJson } from "../io/store/objects.ts";
import type { Store } from "../io/store/store.ts";
import { findCopy } from "./copies.ts";
import { type Traces, wasReadIn } from "./tombstones.ts";

/** It names the stored copies that were read, and no person. */
const ModelRecord = z.object({
  weights_sha256: Sha256,
  folder: z.string(),
  copies: z.array(Sha256),
  /** For each of `copies`, the file that it is a copy of. The first format does not say. */
  files: z.array(Sha256).optional(),
});
type ModelRecord = z.infer<typeof ModelRecord>;
export type TrainedModel = Pick<ModelRecord, "weights_sha256" | "folder">;

/** Call it before the source is read. What it gives records the model that was then made. */
export async function modelRecorder(
  store: Store,
  { id, files: listed }: SourceEntry,
): Promise<(model: TrainedModel) => Promise<unknown>> {
  const held = await inParallel(listed, ({ sha256 = "" }) => findCopy(store, id, sha256));
  const [files, copies] = [
    held.flatMap((copy) => (copy?.stored ? copy.sha256 : [])),
    held.flatMap((copy) => copy?.stored?.sha256 ?? []),
  ];
  // By its folder too, since training twice gives the same weights in two places.
  return (model) =>
    writeJson(store, `${keys.models(id)}${digestOf(model)}.json`, { ...model, copies, files });
}

export async function modelsOf(store: Store, source: string): Promise<ModelRecord[]> {
  const found = (await listAll(store, keys.models(source))).map(({ key }) => key).sort();
  return inParallel(found, (key) => readJson(store, key, ModelRecord));
}

/** Those that may have learned from these people, or without them, from anyone. */
export async function modelsThatDrewOn(
  store: Store,
  source: string,
  people?: Traces[],
): Promise<TrainedModel[]> {
  const teachers = people?.filter(({ may_train, train_unstated }) => may_train || train_unstated);
  return (await modelsOf(store, source))
    .filter(({ copies }) => teachers?.some(wasReadIn(copies)) ?? true)
    .map(({ weights_sha256, folder }) => ({ weights_sha256, folder }));
}
