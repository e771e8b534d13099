import type { PublicManifest } from "../../schemas/release.ts";
import { feedsRelease, termsOf } from "../licensing/terms.ts";
import type { Faults } from "../tables/ledger.ts";

export function* unlawfulSources({ sources, parameters }: PublicManifest): Faults {
  for (const source of sources.filter(({ fetched }) => fetched)) {
    const { id, access, agreement, license } = source;
    if (access !== "open" && !(access === "granted" && agreement)) {
      yield `${id} was fetched, but is neither open nor granted under an agreement`;
    }
    const conditions = conditionsUnder(license.spdx);
    if (!conditions) yield `the licence of ${id}, ${license.spdx}, is no SPDX expression`;
    const barred = conditions?.includes("non_commercial") || conditions?.includes("unknown");
    if (barred && feedsRelease(source) && parameters.require.includes("commercial_use")) {
      yield `the release requires commercial_use, which ${license.spdx} of ${id} does not clearly allow`;
    }
  }
}

function conditionsUnder(spdx: string): string[] | undefined {
  try {
    return termsOf(spdx).conditions;
  } catch {
    return undefined;
  }
}
