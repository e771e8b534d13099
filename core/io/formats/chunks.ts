import type { Chunks, Range } from "../store/store.ts";

export function asBuffer(chunk: Uint8Array): Buffer {
  return Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length);
}

/** Pieces that lie side by side in memory, as zlib's do, are joined without a copy. */
export function joined(pieces: Buffer[]): Buffer {
  const { buffer, byteOffset } = pieces[0];
  let length = 0;
  for (const piece of pieces) {
    if (piece.buffer !== buffer || piece.byteOffset !== byteOffset + length) return Buffer.concat(pieces);
    length += piece.length;
  }
  return Buffer.from(buffer, byteOffset, length);
}

/** Chunks of exactly `size` bytes, but for the last, so that nothing depends on how a store delivers them. */
export async function* evenChunks(chunks: Chunks, size: number): AsyncGenerator<Buffer> {
  let held: Buffer[] = [];
  let room = size;
  for await (const chunk of chunks) {
    let rest = asBuffer(chunk);
    while (rest.length >= room) {
      yield joined([...held, rest.subarray(0, room)]);
      rest = rest.subarray(room);
      held = [];
      room = size;
    }
    if (rest.length > 0) held.push(rest);
    room -= rest.length;
  }
  if (held.length > 0) yield joined(held);
}

/** Asks for each chunk while the one before it is being worked on. */
export async function* readAhead(chunks: Chunks): AsyncGenerator<Uint8Array> {
  const source = chunks[Symbol.asyncIterator]();
  try {
    for (let next = await source.next(); !next.done; ) {
      const following = source.next();
      // Its failure is thrown below, unless the reader has stopped by then.
      following.catch(() => undefined);
      yield next.value;
      next = await following;
    }
  } finally {
    await source.return?.();
  }
}

/** Reads bytes in memory as a stored file is read. */
export function readerOf(bytes: Buffer): (range?: Range) => Chunks {
  return async function* (range) {
    yield bytes.subarray(range?.start, range?.end);
  };
}

/** Without the zeros that some devices and downloaders fill a file's last block with. */
export async function* withoutPadding(chunks: Chunks): AsyncGenerator<Uint8Array> {
  let zeros = 0;
  for await (const chunk of chunks) {
    const end = chunk.findLastIndex((byte) => byte !== 0) + 1;
    for (; end > 0 && zeros > 0; zeros -= Math.min(zeros, chunk.length))
      yield Buffer.alloc(Math.min(zeros, chunk.length));
    if (end > 0) yield chunk.subarray(0, end);
    zeros += chunk.length - end;
  }
}

/** The first `size` bytes, or all if there are fewer. */
export async function headOf(chunks: Chunks, size: number): Promise<Buffer> {
  for await (const chunk of evenChunks(chunks, size)) return chunk;
  return Buffer.alloc(0);
}

export async function* skipBytes(chunks: Chunks, count: number): AsyncGenerator<Uint8Array> {
  let left = count;
  for await (const chunk of chunks) {
    if (left < chunk.length) yield chunk.subarray(left);
    left = Math.max(0, left - chunk.length);
  }
}
