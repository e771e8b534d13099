import type { UsedSource } from "../../schemas/manifest.ts";
import { isUsed, type Manifest } from "../../schemas/manifest.ts";
import { isPersonal } from "../../schemas/personal.ts";
import { compareText } from "../digest.ts";
import { Failure } from "../errors.ts";
import { feedsRelease, modelsAsSources, termsOf } from "./terms.ts";

/** Refuses a manifest whose sources do not clearly meet its `require`. It reads no file, so it can run first. */
export function assertRequirements(manifest: Manifest): void {
  if (!manifest.require.includes("commercial_use")) return;
  const problems = [...manifest.sources.filter(isUsed), ...modelsAsSources(manifest)]
    .filter(feedsRelease)
    .flatMap(({ id, license }) => {
      const obstacle = obstacleToCommercialUse(license.spdx);
      if (!obstacle) return [];
      return {
        code: "refused_by_policy" as const,
        source: id,
        message: `the manifest requires commercial_use, but ${obstacle}`,
        hint: "Remove the source, set its license.publish to none, or drop `require`.",
      };
    });
  if (problems.length > 0) throw new Failure(problems);
}

export function obstacleToCommercialUse(spdx: string): string | undefined {
  const { conditions } = termsOf(spdx);
  if (conditions.includes("non_commercial")) return `${spdx} forbids it`;
  if (!conditions.includes("unknown")) return undefined;
  return spdx === "NOASSERTION" || spdx === "NONE"
    ? `the source states no licence (${spdx})`
    : `${spdx} is not known to allow it`;
}

/** To a language model. A personal or granted novel could not be erased from a recorded request. */
export function maySendFrom(source: UsedSource): boolean {
  return source.license.publish === "text" && !isPersonal(source);
}

/** The URLs that must never be requested. */
export function forbiddenUrls(manifest: Manifest): string[] {
  return manifest.sources.flatMap((source) =>
    isUsed(source) ? [] : (source.files ?? []).flatMap(({ url }) => url ?? []),
  );
}

export function usedSources(manifest: Manifest): UsedSource[] {
  return manifest.sources.filter(isUsed).sort((a, b) => compareText(a.id, b.id));
}
