import * as z from "zod";
import { Count, Sha256, Share, Slug, Text, Version } from "./common.ts";
import { FileSettings, LogSettings } from "./file-settings.ts";
import { PersonalTerms, VariableName } from "./personal.ts";

export const MAX_TRAJECTORIES = 10_000_000;
export const MAX_TURNS = 200;
/** A trajectory's id gives its place in two digits. */
const MAX_NOVELS_PER_READER = 99;

export const Access = z.enum(["open", "granted", "restricted", "permission_needed", "not_included"]);
export type Access = z.infer<typeof Access>;

export const Publish = z.enum(["text", "derived", "none"]);
export type Publish = z.infer<typeof Publish>;

export const Regime = z.enum(["panel", "wild"]);
export type Regime = z.infer<typeof Regime>;

export const SplitBy = z.enum(["work", "author"]);
export type SplitBy = z.infer<typeof SplitBy>;

export const License = z.strictObject({
  spdx: Text,
  class: Text,
  publish: Publish,
  url: Text.optional(),
  attribution: Text.optional(),
  reviewed_by: Text.optional(),
});
export type License = z.infer<typeof License>;

export const ManifestFile = z.strictObject({
  url: Text.optional(),
  path: Text.optional(),
  sha256: z
    .string({ error: "must be 64 hex digits, in quotes if they are all numerals" })
    .toLowerCase()
    .pipe(Sha256)
    .optional(),
  bytes: Count.optional(),
  name: Text.optional(),
  ...FileSettings.shape,
});
export type ManifestFile = z.infer<typeof ManifestFile>;

const Files = z.array(ManifestFile).min(1, "must list at least one file");

const OpenSource = z.strictObject({
  id: Slug,
  kind: z.string(),
  access: z.literal("open"),
  license: License,
  ...PersonalTerms.shape,
  ...LogSettings.shape,
  files: Files,
});

const GrantedSource = OpenSource.extend({ access: z.literal("granted"), agreement: Text });

const RecordedSource = z.strictObject({
  id: Slug,
  kind: z.string().optional(),
  access: Access.exclude(["open", "granted"]),
  reason: Text,
  how_to_obtain: Text.optional(),
  license: License.optional(),
  ...PersonalTerms.shape,
  ...LogSettings.shape,
  files: z.array(ManifestFile).optional(),
});

export const Source = z.discriminatedUnion("access", [OpenSource, GrantedSource, RecordedSource]);
export type Source = z.infer<typeof Source>;

/** A source whose files a build reads. Every other source is recorded and never requested. */
export type UsedSource = z.infer<typeof OpenSource> | z.infer<typeof GrantedSource>;

export function isUsed(source: Source): source is UsedSource {
  return source.access === "open" || source.access === "granted";
}

export const Simulation = z.strictObject({
  trajectories: z.int().min(1).max(MAX_TRAJECTORIES),
  max_turns: z.int().min(1).max(MAX_TURNS).default(30),
  regime: Regime.default("panel"),
  novels_per_reader: z.int().min(1).max(MAX_NOVELS_PER_READER).optional(),
});
export type Simulation = z.infer<typeof Simulation>;

/** With the default left out, so that spelling it out changes no digest. */
export function withoutDefault({ novels_per_reader = 1, ...rest }: Simulation): Simulation {
  return novels_per_reader > 1 ? { ...rest, novels_per_reader } : rest;
}

export const Evaluation = z.strictObject({
  readers: z.int().min(1).max(100_000).default(1000),
  secret_seed_env: VariableName.optional(),
  /** A build fills it in from that variable, and checks it if it is given. */
  secret_seed_commitment: Sha256.optional(),
});
export type Evaluation = z.infer<typeof Evaluation>;

export const Manifest = z.strictObject({
  dataset: Slug,
  version: Version.optional(),
  seed: Count,
  simulation: Simulation,
  split_by: SplitBy.optional(),
  evaluation: Evaluation.optional(),
  max_quarantined: Share.default(0.01),
  /** US dollars. It is the operator's own limit, and no part of a release. */
  max_cost: z.number({ error: "must be a number of US dollars, such as 2.5" }).min(0).optional(),
  require: z.array(z.enum(["commercial_use"])).default([]),
  exclude: z.array(Text).default([]),
  sources: z.array(Source).min(1, "must list at least one source"),
});
export type Manifest = z.infer<typeof Manifest>;
