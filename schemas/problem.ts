import * as z from "zod";

export const PROBLEM_CODES = [
  "bad_call",
  "bad_manifest",
  "bad_input",
  "checksum_mismatch",
  "download_failed",
  "too_many_quarantined",
  "limit_exceeded",
  "refused_by_policy",
  "check_failed",
  "version_conflict",
  "code_mismatch",
  "bad_release",
  "agent_failed",
  "model_failed",
  "not_found",
  "damaged",
  "cache_changed",
  "store_failed",
  "aws_failed",
  "stopped",
  "internal",
] as const;

/** One thing that went wrong, in the form that is stored under runs/ and shown to the user. */
export const Problem = z.object({
  code: z.enum(PROBLEM_CODES),
  message: z.string(),
  /** What to do about it. */
  hint: z.string().optional(),
  source: z.string().optional(),
  file: z.string().optional(),
  line: z.int().optional(),
  /** Examples or differences, one a line. */
  details: z.array(z.string()).optional(),
  stack: z.string().optional(),
});
export type Problem = z.infer<typeof Problem>;
