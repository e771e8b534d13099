import type * as z from "zod";
import { Failure } from "../core/errors.ts";
import { describeIssue } from "../core/release/read/public-manifest.ts";
/** A caller in JavaScript has no types to stop a slip. */
export function checked<T>(schema: z.ZodType<T>, value: unknown): T {
  const { data, error } = schema.safeParse(value, { reportInput: true });
  if (error) throw new Failure("bad_call", error.issues.map(describeIssue).join("; "));
  return data;
}
