import { isUsed, type Manifest, type ManifestFile } from "../../schemas/manifest.ts";
import { Failure } from "../errors.ts";

export type PinChoice = { only?: string[]; update?: string[]; save?: string };

/** A file to measure. With `replace`, what is found replaces its pin; otherwise it must match. */
export type PinJob = { source: string; kind: string; file: ManifestFile; replace: boolean };

/** Only open sources have URLs here: a granted one takes none, and the rest are never looked at. */
export function planPins(manifest: Manifest, choice: PinChoice): PinJob[] {
  const { only, update = [], save } = choice;
  assertKnown(manifest, [...(only ?? []), ...update]);
  return manifest.sources.filter(isUsed).flatMap(({ id, kind, files }) => {
    const replace = update.includes(id);
    if (only && !only.includes(id) && !replace) return [];
    const wanted = files.filter(({ url, sha256, bytes }) =>
      url === undefined
        ? replace && (sha256 !== undefined || bytes !== undefined)
        : replace || save !== undefined || sha256 === undefined || bytes === undefined,
    );
    return wanted.map((file) => ({ source: id, kind, file, replace }));
  });
}

function assertKnown({ sources }: Manifest, ids: string[]): void {
  const usable = sources.filter(isUsed).map(({ id }) => id);
  const problems = [...new Set(ids)]
    .filter((id) => !usable.includes(id))
    .map((id) => {
      const access = sources.find((source) => source.id === id)?.access;
      return {
        code: "bad_call" as const,
        message: access
          ? `source ${id} is ${access}, so it is never requested and cannot be pinned`
          : `the manifest has no source ${JSON.stringify(id)}`,
        hint: `These can be pinned: ${usable.join(", ") || "none"}.`,
      };
    });
  if (problems.length > 0) throw new Failure(problems);
}
