import { Failure } from "../../errors.ts";

export const MIB = 1 << 20;

/** A row of CSV or one JSON value. The largest real one, a ten-chapter excerpt, is under 1 MiB. */
export const MAX_RECORD_BYTES = 32 * MIB;

/** A file that is one novel, which one task must hold whole. Ten million Chinese characters are 30 MiB. */
export const MAX_NOVEL_BYTES = 64 * MIB;

/** The shape of JSON is judged by this many of its first records. */
export const SAMPLE_RECORDS = 100;

/** Real records nest three deep. */
export const MAX_NESTING = 64;

/** Real text shrinks at most about tenfold under gzip, and a bomb about a thousandfold. */
export const MAX_EXPANSION = 200;

/** A gzip may inflate to this size whatever its ratio. */
export const FREE_EXPANSION_BYTES = 128 * MIB;

export function novelTooLarge(): Failure {
  return new Failure("limit_exceeded", `one novel may have at most ${MAX_NOVEL_BYTES / MIB} MiB of text`, {
    hint: "If the file holds several works, save each as a file of its own.",
  });
}
