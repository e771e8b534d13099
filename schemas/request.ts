import * as z from "zod";
import { Count, Output, Sha256, Slug, Version } from "./common.ts";
import { FileSettings } from "./file-settings.ts";
import { Manifest } from "./manifest.ts";
import { LogCounts } from "./personal.ts";
import { Problem } from "./problem.ts";
import { RunId } from "./run.ts";
/** One file of a used source, with globs expanded and local files hashed. */
export const RequestedFile = z.object({
  source_id: z.string(),
  name: z.string(),
  sha256: Sha256,
  bytes: Count.optional(),
  url: z.string().optional(),
  settings: FileSettings,
  /** Of a personal source's file: its copy under personal/, the source's key for pseudonyms, and its standing requests. */
  personal: z.object({ copy: Output, secret: Output, requests: Output.optional() }).optional(),
});
export type RequestedFile = z.infer<typeof RequestedFile>;

/** What the CLI asks of the state machine. */
export const Request = z.object({
  run: RunId,
  started_at: z.iso.datetime(),
  engine: z.enum(["local", "aws"]),
  /** The process that drives a local run, so that a killed run can be told from a slow one. */
  driver: z.object({ host: z.string(), pid: z.int() }).optional(),
  /** Loose, because a stage may have settings of its own. */
  manifest: Manifest.loose(),
  files: z.array(RequestedFile),
  /** Local files that could not be taken. They fail the run along with whatever else does. */
  problems: z.array(Problem),
});
export type Request = z.infer<typeof Request>;

/** What a successful run leaves under runs/, and its execution's output. */
export const Outcome = z.object({
  version: Version,
  content_digest: Sha256,
  release_digest: Sha256,
  /** True when this version is already published, with the same content. */
  unchanged: z.boolean(),
  dataset: Slug,
  novel_count: Count,
  trajectory_count: Count,
  state_update_example_count: Count,
  records_quarantined: Count,
  /** Files whose split into chapters is in doubt. */
  doubtful_files: Count,
  failed_checks: z.array(z.string()),
  /** The questions to which `writing.judge` said neither yes nor no, if there are any. */
  verdicts_missing: Count.optional(),
  /** For each event log. Only the operator sees these. `others_at` is the key of its `OtherEvents`. */
  logs: z.array(LogCounts.extend({ source: z.string(), others_at: z.string().optional() })).default([]),
  /** A cached result had changed or gone, so the run began again and made it anew. */
  started_over: z.boolean().default(false),
});
export type Outcome = z.infer<typeof Outcome>;
