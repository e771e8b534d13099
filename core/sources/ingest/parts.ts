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
  for await (const { bytes, at } of blocks) {
    const last = parts.at(-1);
    if (last && (last.end - last.start < partBytes || bytes.length === 0)) last.end += bytes.length;
    else parts.push({ index: parts.length, key, start: at.byte, end: at.byte + bytes.length, ...at });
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
    const part = { index: parts.length, key, start: 0, end: 0, ...at };
    wrote = await writeUnlessThere(workspace.store, key, measured(chunks, part));
    parts.push(part);
  }
  for (const { key, end } of parts) workspace.dependOn(key, end);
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

async function* measured(chunks: Chunks, part: Part): AsyncGenerator<Uint8Array> {
  for await (const chunk of chunks) {
    part.end += chunk.length;
    yield chunk;
  }
}

/** A write is atomic and the task's folder is named by its input, so a part that is there is the right one. */
async function writeUnlessThere(store: Store, key: string, chunks: Chunks): Promise<boolean> {
  const stored = await store.size(key);
  if (stored === undefined) return store.write(key, readAhead(chunks));
  const bytes = await collect(chunks);
  return stored !== bytes.length && store.write(key, bytes);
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
