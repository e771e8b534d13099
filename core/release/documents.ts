import type { PublicManifest, ReleaseFile } from "../../schemas/release.ts";
import { MANIFEST_FILE, SUMS_FILE } from "../../schemas/release.ts";
import { compareText, sha256 } from "../digest.ts";
import { PROVENANCE_FILE, provenanceText } from "./provenance.ts";

/** A file of a release that is not a table. */
export type Document = { path: string; text: string };

/** The two files that follow from the public manifest's bytes. SHA256SUMS covers every other file. */
export function derivedDocuments(
  manifest: PublicManifest,
  manifestSha256: string,
): { provenance: Document; sums: Document } {
  const provenance = { path: PROVENANCE_FILE, text: provenanceText(manifest, manifestSha256) };
  const itself = { path: MANIFEST_FILE, sha256: manifestSha256 };
  const files = [...manifest.files, ...manifest.documents, itself, describeDocument(provenance)];
  return { provenance, sums: { path: SUMS_FILE, text: checksumList(files) } };
}

function checksumList(files: Pick<ReleaseFile, "path" | "sha256">[]): string {
  return files
    .toSorted((a, b) => compareText(a.path, b.path))
    .map(({ path, sha256 }) => `${sha256}  ${path}\n`)
    .join("");
}

/** A model's weights are no text. */
export type AnyDocument = { path: string; text: string | Uint8Array };

export function describeDocument({ path, text }: AnyDocument): ReleaseFile {
  return { path, bytes: Buffer.byteLength(text), sha256: sha256(text) };
}
