import type { PublicManifest } from "../../schemas/release.ts";
import { obstacleToCommercialUse } from "../licensing/requirements.ts";
import { drawnOn, feedsRelease, isSpdx } from "../licensing/terms.ts";
import type { Faults } from "../tables/ledger.ts";

export function* unlawfulSources(manifest: PublicManifest): Faults {
  const { sources, parameters } = manifest;
  for (const { id, access, agreement } of sources.filter(({ fetched }) => fetched)) {
    if (access !== "open" && !(access === "granted" && agreement)) {
      yield `${id} was fetched, but is neither open nor granted under an agreement`;
    }
  }
  for (const source of drawnOn(manifest)) {
    const { id, license } = source;
    const commercial = feedsRelease(source) && parameters.require.includes("commercial_use");
    if (!isSpdx(license.spdx)) yield `the licence of ${id}, ${license.spdx}, is no SPDX expression`;
    else if (commercial && obstacleToCommercialUse(license.spdx)) {
      yield `the release requires commercial_use, which ${license.spdx} of ${id} does not clearly allow`;
    }
  }
}
