import { PassThrough } from "node:stream";
import type { Chunks, Range } from "../store/store.ts";
import { MIB } from "./limits.ts";

/** Enough for the looks at a file's head that recognise it. */
const KEPT_BYTES = 4 * MIB;

/**
 * Shows `look` the chunks that pass, as if it read a file. It may read their head many times but the rest only once,
 * and no range. If it asks for more or fails, `seen` is undefined, and the chunks pass all the same.
 */
export function tapped<T>(
  chunks: Chunks,
  look: (read: (range?: Range) => Chunks) => Promise<T>,
): { chunks: Chunks; seen: Promise<T | undefined> } {
  const pipe = new PassThrough({ objectMode: true, highWaterMark: 1 });
  let wake = (): void => undefined;
  pipe.on("drain", () => wake()).on("close", () => wake());
  let refused = false;
  const refuse = (): never => {
    refused = true;
    throw new Error("those bytes have passed");
  };
  const seen = look(replaying(pipe[Symbol.asyncIterator](), refuse))
    // It may have caught the refusal, and taken it for something about the file.
    .then((result) => (refused ? undefined : result))
    .catch(() => undefined)
    .finally(() => pipe.destroy());
  async function* passing(): AsyncGenerator<Uint8Array> {
    try {
      for await (const chunk of chunks) {
        if (!pipe.destroyed && !pipe.write(chunk)) await new Promise<void>((resolve) => (wake = resolve));
        yield chunk;
      }
      pipe.end();
    } finally {
      if (!pipe.writableEnded) pipe.destroy();
    }
  }
  return { chunks: passing(), seen };
}

function replaying(source: AsyncIterator<Uint8Array>, refuse: () => never): (range?: Range) => Chunks {
  const kept: Promise<IteratorResult<Uint8Array>>[] = [];
  let [taken, takenBytes] = [0, 0];
  return async function* (range) {
    for (let index = 0; ; index++) {
      if (range || (index >= kept.length && index < taken)) refuse();
      const isNew = index === taken;
      const next = isNew ? source.next() : kept[index];
      if (isNew && taken++ === kept.length && takenBytes < KEPT_BYTES) kept.push(next);
      const { done, value } = await next;
      if (done) return;
      if (isNew) takenBytes += value.length;
      yield value;
    }
  };
}
