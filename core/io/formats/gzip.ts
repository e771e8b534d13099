import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { codeOf, Failure, messageOf } from "../../errors.ts";
import type { Chunks, Range } from "../store/store.ts";
import { FREE_EXPANSION_BYTES, MAX_EXPANSION, MIB } from "./limits.ts";

export function isGzip(head: Uint8Array): boolean {
  return head[0] === 0x1f && head[1] === 0x8b;
}

/** Inflates every member of a gzip of `size` bytes. */
export async function* inflate(read: (range?: Range) => Chunks, size: number): AsyncGenerator<Buffer> {
  const gunzip = createGunzip({ chunkSize: MIB });
  // A failure to read destroys `gunzip`, and so comes out of the loop below.
  pipeline(read(), gunzip, () => undefined);
  let inflated = 0;
  try {
    for await (const chunk of gunzip) {
      inflated += chunk.length;
      if (inflated > FREE_EXPANSION_BYTES && inflated > MAX_EXPANSION * gunzip.bytesWritten) throw bomb();
      yield chunk;
    }
  } catch (error) {
    if (!codeOf(error)?.startsWith("Z_")) throw error;
    throw codeOf(error) === "Z_BUF_ERROR"
      ? damaged(`is cut short: it ends at byte ${size}, in the middle of its data`)
      : damaged(`is damaged after byte ${gunzip.bytesWritten} (${messageOf(error)})`);
  }
  // zlib takes a zero byte after a member for padding, and says nothing of what follows it.
  const end = gunzip.bytesWritten;
  for await (const rest of end < size ? read({ start: end, end: size }) : []) {
    if (rest.some((byte) => byte !== 0)) throw damaged(`ends at byte ${end}, but more data follows`);
  }
}

function damaged(how: string): Failure {
  return new Failure("bad_input", `the gzip ${how}`, {
    hint: "Get a whole copy of the file, which `gzip -t` accepts, and pin that.",
  });
}

function bomb(): Failure {
  return new Failure("limit_exceeded", `the gzip inflates to over ${MAX_EXPANSION} times its size`, {
    hint: "No real data does. If you trust the file, inflate it yourself and list the result.",
  });
}
