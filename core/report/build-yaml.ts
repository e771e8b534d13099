import { stringify } from "yaml";
import type { PublicManifest, SourceEntry } from "../../schemas/release.ts";

/** The build manifest, written from the public manifest so that it can hold nothing that that does not. */
export function buildYaml({ dataset, version, parameters, sources }: PublicManifest): string {
  const { evaluation, ...rest } = parameters;
  const manifest = {
    dataset,
    version,
    ...rest,
    evaluation: evaluation ?? undefined,
    sources: sources.map(asWritten),
  };
  const header =
    "# URLs have lost their query strings, and local files their folders. Every file is pinned.\n";
  return header + stringify(manifest, { lineWidth: 0, aliasDuplicateObjects: false });
}

function asWritten({ fetched, notes, files, ...source }: SourceEntry): object {
  const entries = files.map(({ name, url, sha256, bytes, settings }) => ({
    ...(url === undefined ? { path: name } : { url }),
    name,
    sha256,
    bytes,
    ...settings,
  }));
  return { ...source, files: entries.length > 0 ? entries : undefined };
}
