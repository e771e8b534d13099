import type { PublicManifest } from "../../schemas/release.ts";
import { obstacleToCommercialUse } from "../licensing/requirements.ts";
import { feedsRelease, isSpdx } from "../licensing/terms.ts";
import type { Faults } from "../tables/ledger.ts";

export function* unlawfulSources({ sources, parameters }: PublicManifest): Faults {
  for (const source of sources.filter(({ fetched }) => fetched)) {
    const { id, access, agreement, license } = source;
    if (access !== "open" && !(access === "granted" && agreement)) {
      yield `${id} was fetched, but is neither open nor granted under an agreement`;
    }
    const commercial = feedsRelease(source) && parameters.require.includes("commercial_use");
    if (!isSpdx(license.spdx)) yield `the licence of ${id}, ${license.spdx}, is no SPDX expression`;
    else if (commercial && obstacleToCommercialUse(license.spdx)) {
      yield `the release requires commercial_use, which ${license.spdx} of ${id} does not clearly allow`;
    }
  }
}
