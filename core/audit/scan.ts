// Reads each file of a release once, and gets past whatever is wrong with it.
import type { ReleaseFile, TableFile } from "../../schemas/release.ts";
import { type Measure, Meter, measure } from "../digest.ts";
import { Failure, messageOf, Transient } from "../errors.ts";
import { type Chunks, isNotFound } from "../io/store/store.ts";
import { gunzipped } from "../io/table-reader.ts";
import type { Release } from "../release/read/open.ts";
import { withBoundedRows } from "../release/read/rows.ts";

export type Scanned = {
  /** Undefined if the file is missing or cannot be read. */
  found?: Measure;
  /** Of a table file that was read to its end. */
  content?: { sha256: string; rows: number };
  fault?: string;
};

/** By path. */
export type Scan = Map<string, Scanned>;

/** A server may send without end, so reading stops this far past the size that the manifest lists. */
const MAX_EXCESS_BYTES = 64 << 20;

const BATCH_BYTES = 1 << 20;

export async function scanDocument(release: Release, file: ReleaseFile): Promise<Scanned> {
  try {
    return { found: await measure(bytesOf(release, file)) };
  } catch (error) {
    return { fault: unreadable(error) };
  }
}

/** `onLines` is given whole lines, in memory of their own. Rows are left for it to count. */
export async function scanTable(
  release: Release,
  file: TableFile,
  onLines: (bytes: Uint8Array<ArrayBuffer>) => Promise<void>,
): Promise<Scanned> {
  const content = new Meter();
  const scanned: Scanned = {};
  async function* stored(): Chunks {
    const meter = new Meter();
    yield* meter.through(bytesOf(release, file));
    scanned.found = meter.read();
  }
  async function* batches(): AsyncGenerator<Uint8Array<ArrayBuffer>> {
    try {
      yield* wholeLines(withBoundedRows(content.through(gunzipped(stored()))));
    } catch (error) {
      const ours = error instanceof Failure || error instanceof Transient;
      scanned.fault = ours ? unreadable(error) : `is not gzipped JSON lines (${messageOf(error)})`;
    }
  }
  for await (const bytes of batches()) await onLines(bytes);
  if (!scanned.fault) scanned.content = { sha256: content.read().sha256, rows: 0 };
  // Gunzip can stop before the file does: at damage, or quietly at zeros after its data.
  return scanned.found ? scanned : { ...scanned, ...(await scanDocument(release, file)) };
}

async function* wholeLines(chunks: Chunks): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  let [held, size]: [Uint8Array[], number] = [[], 0];
  const joined = (): Uint8Array<ArrayBuffer> => {
    // Not Buffer.concat, whose small results share a pool that cannot be handed to a thread.
    const bytes = Buffer.allocUnsafeSlow(size);
    let at = 0;
    for (const part of held) {
      bytes.set(part, at);
      at += part.length;
    }
    return bytes;
  };
  for await (const chunk of chunks) {
    const end = size + chunk.length < BATCH_BYTES ? 0 : chunk.lastIndexOf(10) + 1;
    if (end > 0) {
      held.push(chunk.subarray(0, end));
      size += end;
      yield joined();
      [held, size] = [[], 0];
    }
    held.push(chunk.subarray(end));
    size += chunk.length - end;
  }
  if (size > 0) yield joined();
}

async function* bytesOf({ folder }: Release, file: ReleaseFile): Chunks {
  let bytes = 0;
  for await (const chunk of folder.read(file.path)) {
    bytes += chunk.length;
    if (bytes > file.bytes + MAX_EXCESS_BYTES) {
      throw new Failure("bad_release", `it is far longer than the ${file.bytes} bytes listed`);
    }
    yield chunk;
  }
}

/** Why a file could not be read. A network that is down says nothing about a release, so that is thrown on. */
export function unreadable(error: unknown): string {
  if (isNotFound(error)) return "is missing";
  if (error instanceof Failure && error.code !== "download_failed") return `cannot be read: ${error.message}`;
  throw error;
}
