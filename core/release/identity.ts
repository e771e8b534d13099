import type { Draft, Identity } from "../../schemas/release.ts";
import { compareText, digestOf, sha256 } from "../digest.ts";

/** The SHA-256 of what `sha256sum` would print for the gunzipped tables, in path order. */
export function contentDigest(files: { path: string; content_sha256: string }[]): string {
  const sorted = files.toSorted((a, b) => compareText(a.path, b.path));
  return sha256(sorted.map(({ path, content_sha256 }) => `${content_sha256}  ${path}\n`).join(""));
}

/** The documents that only describe a release, and that newer code may word otherwise. */
const DESCRIPTIONS =
  /^(README\.md|LICENSES\.md|build\.yaml|croissant\.json|data_build_report\.|schemas\/|data\/)/;

/** Any other document holds a stage's results, and so counts towards `release_digest`. */
export function isResult({ path }: { path: string }): boolean {
  return !DESCRIPTIONS.test(path);
}

/** All that makes a release what it is. The order of a manifest's sources and files is not part of that. */
export function identityOf(release: Draft): Identity {
  const results = release.documents.filter(isResult);
  return {
    format_version: release.format_version,
    dataset: release.dataset,
    simulator_version: release.generator.simulator_version,
    content_digest: contentDigest(release.files),
    parameters: release.parameters,
    sources: release.sources
      .map((source) => ({ ...source, files: source.files.toSorted((a, b) => compareText(a.name, b.name)) }))
      .sort((a, b) => compareText(a.id, b.id)),
    results: Object.fromEntries(results.map(({ path, sha256 }) => [path, sha256])),
  };
}

export function releaseDigest(identity: Identity): string {
  return digestOf(identity);
}
