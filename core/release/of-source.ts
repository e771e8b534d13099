// The versions in a store that read a source. One that was begun and never published counts too.
import { type Identity, MANIFEST_FILE, PublicManifest, type SourceEntry } from "../../schemas/release.ts";
import { keys } from "../io/store/layout.ts";
import { findJson } from "../io/store/objects.ts";
import type { Store } from "../io/store/store.ts";
import { findClaim, takenVersions } from "./catalog.ts";

export type ReleaseOfSource = {
  dataset: string;
  version: string;
  source: SourceEntry;
  parameters: Identity["parameters"];
};

const Stated = PublicManifest.pick({ sources: true, parameters: true });

export async function releasesOfSource(store: Store, id: string): Promise<ReleaseOfSource[]> {
  const found: ReleaseOfSource[] = [];
  for (const dataset of (await store.folders(keys.datasets)).sort()) {
    for (const version of await takenVersions(store, dataset)) {
      // A release that was copied into the store has no claim.
      const stated =
        (await findClaim(store, dataset, version))?.identity ??
        (await findJson(store, keys.release(dataset, version) + MANIFEST_FILE, Stated));
      const source = stated?.sources.find((source) => source.id === id && source.fetched);
      if (stated && source) found.push({ dataset, version, source, parameters: stated.parameters });
    }
  }
  return found;
}
