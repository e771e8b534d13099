import * as z from "zod";
import { Count, Sha256, Slug, Split, Text, Version } from "./common.ts";
import { Access, Evaluation, License, Regime, SplitBy } from "./manifest.ts";
import { PersonalTerms } from "./personal.ts";

export const FORMAT_VERSION = 1;

export const MANIFEST_FILE = "public_manifest.json";
export const SUMS_FILE = "SHA256SUMS";

/** Relative, and of characters that mean nothing to any file system, shell or URL. */
export const ReleasePath = z
  .string()
  .regex(/^\w[\w.-]*(\/\w[\w.-]*)*$/, "must be a relative path that stays inside the release");

export const SourceFile = z.object({
  name: z.string(),
  /** Without its query string. Absent for a local file. */
  url: z.string().optional(),
  /** This and the rest are present for every file that was fetched. */
  sha256: Sha256.optional(),
  bytes: Count.optional(),
  /** Of the copy that was read, where people or old events had been erased from it. */
  stored_sha256: Sha256.optional(),
  /** The manifest's settings for the file, such as `title` or `encoding`. */
  settings: z.record(z.string(), z.unknown()).optional(),
  shape: z.string().optional(),
  records_in: Count.optional(),
  records_kept: Count.optional(),
  records_quarantined: Count.optional(),
  quarantine_reasons: z.record(z.string(), Count).optional(),
  notes: z.array(z.string()).optional(),
});
export type SourceFile = z.infer<typeof SourceFile>;

export const SourceEntry = z.object({
  id: Slug,
  kind: z.string().optional(),
  access: Access,
  fetched: z.boolean(),
  license: z.object(License.shape),
  agreement: z.string().optional(),
  ...PersonalTerms.shape,
  reason: z.string().optional(),
  how_to_obtain: z.string().optional(),
  notes: z.array(z.string()),
  files: z.array(SourceFile),
});
export type SourceEntry = z.infer<typeof SourceEntry>;

/** What Croissant asks of a data set, and only its publisher knows. */
export const Publication = z.strictObject({
  url: z.url({ protocol: /^https?$/, error: "must be the address of the data set's page" }),
  creator: Text,
  date: z.iso.date("must be a date such as 2026-01-31"),
});

/** Loose, because a stage may have settings of its own. */
export const Parameters = z.looseObject({
  seed: Count,
  simulation: z.object({
    trajectories: Count,
    max_turns: Count,
    regime: Regime,
    novels_per_reader: Count.optional(),
  }),
  split_by: SplitBy.optional(),
  evaluation: z.object({ ...Evaluation.shape, readers: Count }).nullable(),
  max_quarantined: z.number(),
  require: z.array(z.string()),
  exclude: z.array(z.string()),
});
export type Parameters = z.infer<typeof Parameters>;

export const ReleaseFile = z.object({ path: ReleasePath, bytes: Count, sha256: Sha256 });
export type ReleaseFile = z.infer<typeof ReleaseFile>;

export const TableFile = z.object({
  path: ReleasePath,
  table: z.string(),
  split: Split,
  rows: Count,
  bytes: Count,
  sha256: Sha256,
  /** Of the bytes after gunzip, which unlike gzip's own are the same on every machine. */
  content_sha256: Sha256,
});
export type TableFile = z.infer<typeof TableFile>;

export const PublicManifest = z.object({
  format_version: z.literal(FORMAT_VERSION),
  dataset: Slug,
  version: Version,
  generator: z.object({ name: z.string(), version: z.string(), simulator_version: z.int() }),
  content_digest: Sha256,
  release_digest: Sha256,
  raw_policy: z.string(),
  download_count: Count,
  novel_count: Count,
  complete_novel_count: Count,
  chapter_count: Count,
  trajectory_count: Count,
  state_update_example_count: Count,
  parameters: Parameters,
  sources: z.array(SourceEntry),
  /** The tables. */
  files: z.array(TableFile),
  /** Every other file but this manifest, provenance.json and SHA256SUMS, which are made from it. */
  documents: z.array(ReleaseFile),
});
export type PublicManifest = z.infer<typeof PublicManifest>;

/** A release before it has a version. Its `documents` are only the stages' results. */
export const Draft = PublicManifest.omit({ version: true, content_digest: true, release_digest: true });
export type Draft = z.infer<typeof Draft>;

/** What `release_digest` is the hash of. A claim keeps it, so that a refusal can say what differs. */
export const Identity = z.object({
  format_version: z.int(),
  dataset: z.string(),
  simulator_version: z.int(),
  content_digest: Sha256,
  parameters: Parameters,
  sources: z.array(SourceEntry),
  results: z.record(z.string(), Sha256),
});
export type Identity = z.infer<typeof Identity>;

export const Claim = z.object({ release_digest: Sha256, identity: Identity });
export type Claim = z.infer<typeof Claim>;

export const Withdrawal = z.object({ reason: z.string(), withdrawn_at: z.string() });
export type Withdrawal = z.infer<typeof Withdrawal>;

/** The reason that an erasure gives. It is public, so it names no person and no source. */
export const ERASURE_REASON = "It holds personal data that has since been erased.";

export const VersionEntry = z.object({
  version: Version,
  content_digest: Sha256,
  release_digest: Sha256,
  withdrawal: Withdrawal.nullable(),
  /** Relative to the data set's folder. */
  signatures: z.array(ReleasePath),
});
export type VersionEntry = z.infer<typeof VersionEntry>;

/** index.json: the published versions, oldest first, for clients that cannot list a folder. */
export const DatasetIndex = z.object({
  dataset: Slug,
  latest: Version.nullable(),
  versions: z.array(VersionEntry),
});
export type DatasetIndex = z.infer<typeof DatasetIndex>;

export function rowCount(files: TableFile[], table: string): number {
  return files.reduce((sum, file) => sum + (file.table === table ? file.rows : 0), 0);
}
