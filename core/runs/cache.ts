import { Marker } from "../../schemas/run.ts";
import { digestOf } from "../digest.ts";
import type { StageName } from "../io/store/layout.ts";
import { keys } from "../io/store/layout.ts";
import { findJson, inParallel, unlessDamaged } from "../io/store/objects.ts";
import type { Store } from "../io/store/store.ts";
import type { Code } from "./code.ts";

export function taskKey({ name }: StageName, code: Code, identity: string): string {
  return digestOf({ stage: name, code: code.functions[name], identity });
}

/** The marker of a finished task, if its outputs are all still there. */
export async function findFinished(store: Store, folder: string): Promise<Marker | undefined> {
  const marker = await findJson(store, keys.marker(folder), Marker).catch(unlessDamaged);
  if (!marker) return undefined;
  const present = await inParallel(
    marker.outputs,
    async ({ key, bytes }) => (await store.size(key)) === bytes,
  );
  return present.every(Boolean) ? marker : undefined;
}
