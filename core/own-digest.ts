// Markers, requests, tasks and records hold the digests of other objects, and nothing holds theirs. So each has its own.

import * as z from "zod";
import { digestOf } from "./digest.ts";

const FIELD = "own_sha256";

export function withOwnDigest(value: object): object {
  return { ...value, [FIELD]: digestOf({ ...value, [FIELD]: undefined }) };
}

/** The schema of a value written by `withOwnDigest`, which fails if any of it has changed. */
export function intact<T>(schema: z.ZodType<T>): z.ZodType<T> {
  return z
    .looseObject({ [FIELD]: z.string() })
    .refine(({ [FIELD]: own, ...value }) => own === digestOf(value), "it has changed since it was written")
    .transform(({ [FIELD]: _, ...value }): unknown => value)
    .pipe(schema);
}
