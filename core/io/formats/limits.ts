import { Failure } from "../../errors.ts";
import type { Chunks } from "../store/store.ts";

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

/** A gzip or a zip may inflate to this size whatever its ratio. */
export const FREE_EXPANSION_BYTES = 128 * MIB;

/** The files in one zip, or in a folder that is one novel. The longest web novels have about 10,000 chapters. */
export const MAX_MEMBERS = 20_000;

/** An EPUB inside a zip is held in memory, pictures and all. */
export const MAX_INNER_EPUB_BYTES = 256 * MIB;

export function tooManyMembers(): Failure {
  return new Failure(
    "limit_exceeded",
    `a zip, or a folder that is one novel, may hold at most ${MAX_MEMBERS} files`,
    {
      hint: "Divide it into several.",
    },
  );
}

export async function* withinOneNovel(chunks: Chunks): AsyncGenerator<Uint8Array> {
  let bytes = 0;
  for await (const chunk of chunks) {
    bytes += chunk.length;
    if (bytes > MAX_NOVEL_BYTES) throw novelTooLarge();
    yield chunk;
  }
}

export function novelTooLarge(): Failure {
  return new Failure("limit_exceeded", `one novel may have at most ${MAX_NOVEL_BYTES / MIB} MiB of text`, {
    hint: "If the file holds several works, save each as a file of its own.",
  });
}
