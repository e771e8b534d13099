import { Marker } from "../../schemas/run.ts";
import { compareText, digestOf, measure } from "../digest.ts";
import type { StageName } from "../io/store/layout.ts";
import { isRaw, keys } from "../io/store/layout.ts";
import { findJson, inParallel, unlessDamaged, writeJson } from "../io/store/objects.ts";
import type { Store } from "../io/store/store.ts";
import { intact, withOwnDigest } from "../own-digest.ts";
import type { Code } from "./code.ts";

const IntactMarker = intact(Marker);

export function taskKey({ name }: StageName, code: Code, identity: string): string {
  return digestOf({ stage: name, code: code.functions[name], identity });
}

export async function markFinished(store: Store, folder: string, { result, outputs }: Marker): Promise<void> {
  // Outputs that are written side by side end in any order.
  const marker = { result, outputs: outputs.toSorted((a, b) => compareText(a.key, b.key)) };
  await writeJson(store, keys.marker(folder), withOwnDigest(marker));
}

/**
 * The marker of a finished task, if its outputs are all still there. Whoever reads one checks its bytes, so they
 * are hashed here only with `rehash`.
 */
export async function findFinished(
  store: Store,
  folder: string,
  rehash: boolean,
): Promise<Marker | undefined> {
  const marker = await findJson(store, keys.marker(folder), IntactMarker).catch(unlessDamaged);
  if (!marker) return undefined;
  const present = await inParallel(marker.outputs, async ({ key, bytes, sha256 }) => {
    if ((await store.size(key)) !== bytes) return false;
    // No task can make a raw file again.
    return !rehash || isRaw(key) || (await measure(store.read(key))).sha256 === sha256;
  });
  return present.every(Boolean) ? marker : undefined;
}
