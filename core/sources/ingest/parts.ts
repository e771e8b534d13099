import { Meter, measure, sha256 } from "../../digest.ts";
import { Failure } from "../../errors.ts";
import { type Block, blocksOf, type Dialect } from "../../io/formats/blocks.ts";
import { readAhead } from "../../io/formats/chunks.ts";
import type { Position } from "../../io/formats/positions.ts";
import { collect } from "../../io/store/objects.ts";
import type { Chunks, Store } from "../../io/store/store.ts";
import type { Workspace } from "../../io/store/workspace.ts";
import type { Part } from "../parsed.ts";

/** A split stopped for lack of time. Run again, it keeps the parts that it has stored. */
export class Paused extends Error {}

/** Parts that are ranges of the raw file itself. There is always at least one. */
export async function rangeParts(
  blocks: AsyncIterable<Block>,
  partBytes: number,
  key: string,
): Promise<Part[]> {
  const parts: Part[] = [];
  for await (const { at, chunks } of grouped(blocks, partBytes)) {
    const { bytes, sha256 } = await measure(chunks);
    parts.push({ index: parts.length, key, start: at.byte, end: at.byte + bytes, sha256, ...at });
  }
  return parts;
}

/** Parts that are objects of their own, for text that had to be inflated or decoded. */
export async function storedParts(
  blocks: AsyncIterable<Block>,
  partBytes: number,
  workspace: Workspace,
  name: string,
  shouldPause = (): boolean => false,
): Promise<Part[]> {
  const parts: Part[] = [];
  let wrote = false;
  for await (const { at, chunks } of grouped(blocks, partBytes)) {
    if (wrote && shouldPause()) throw new Paused();
    const key = `${workspace.folder}${name}-${parts.length}`;
    const meter = new Meter();
    wrote = await writeUnlessThere(workspace.store, key, meter.through(chunks));
    const { bytes, sha256 } = meter.read();
    parts.push({ index: parts.length, key, start: 0, end: bytes, sha256, ...at });
  }
  for (const { key, end, sha256 } of parts) workspace.dependOn({ key, bytes: end, sha256 });
  return parts;
}

/** The blocks of each part in turn. One part's chunks must be read to their end before the next is asked for. */
async function* grouped(
  blocks: AsyncIterable<Block>,
  partBytes: number,
): AsyncGenerator<{ at: Position; chunks: Chunks }> {
  const source = blocks[Symbol.asyncIterator]();
  let next = await source.next();
  async function* onePart(): AsyncGenerator<Uint8Array> {
    for (let size = 0; !next.done; next = await source.next()) {
      const { bytes } = next.value;
      if (size >= partBytes && bytes.length > 0) return;
      size += bytes.length;
      yield bytes;
    }
  }
  try {
    while (!next.done) yield { at: next.value.at, chunks: onePart() };
  } finally {
    await source.return?.();
  }
}

/** An earlier call may have stored the part. It is kept if it still has these bytes. */
async function writeUnlessThere(store: Store, key: string, chunks: Chunks): Promise<boolean> {
  const stored = await store.size(key);
  if (stored === undefined) return store.write(key, readAhead(chunks));
  const bytes = await collect(chunks);
  const kept = stored === bytes.length && (await measure(store.read(key))).sha256 === sha256(bytes);
  return !kept && store.write(key, bytes);
}

/** A part's records. Those that end with a line come a block at a time, which spares a large buffer. */
export async function* blocksOfPart(store: Store, part: Part, dialect: Dialect): AsyncGenerator<Block> {
  if (dialect.syntax === "csv" || dialect.syntax === "json_lines") {
    yield* blocksOf(readAhead(chunksOfPart(store, part)), dialect, { line: part.line, byte: part.byte });
  } else {
    yield await readPart(store, part);
  }
}

export async function readPart(store: Store, part: Part): Promise<Block> {
  const bytes = Buffer.allocUnsafe(part.end - part.start);
  let filled = 0;
  for await (const chunk of chunksOfPart(store, part)) {
    bytes.set(chunk, filled);
    filled += chunk.length;
  }
  return { bytes, at: { line: part.line, byte: part.byte } };
}

async function* chunksOfPart(store: Store, part: Part): AsyncGenerator<Uint8Array> {
  let missing = part.end - part.start;
  for await (const chunk of missing > 0 ? store.read(part.key, part) : []) {
    missing -= chunk.length;
    yield chunk;
  }
  if (missing > 0) throw new Failure("store_failed", `${store.address(part.key)} is shorter than it was`);
}
