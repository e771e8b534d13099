// The stored pieces of an unfinished download. Any build may use or remove them, so none is trusted:
// what they add up to is hashed on its way into raw/.
import { randomUUID } from "node:crypto";
import { keys } from "../store/layout.ts";
import { collect, inParallel, listAll } from "../store/objects.ts";
import type { Store } from "../store/store.ts";

/** Pieces that are read at once, so that S3's latency does not add up. */
const READ_AHEAD = 3;

/** Bytes `start` to `end` of the file. The object itself begins at byte `offset` of the file. */
export type Piece = { key: string; offset: number; start: number; end: number };

/** The random part keeps one build from replacing another's piece. */
export function newPiece(sha256: string, start: number, end: number): Piece {
  return { key: `${keys.staged(sha256)}${start}-${end}.${randomUUID()}`, offset: start, start, end };
}

/** The longest unbroken run from the first byte. Pieces of different builds overlap. */
export async function findPieces(store: Store, sha256: string): Promise<Piece[]> {
  const stored = (await listAll(store, keys.staged(sha256))).flatMap(({ key, bytes }) => {
    const [, offset, end] = (/\/(\d+)-(\d+)\.[^/]+$/.exec(key) ?? []).map(Number);
    // A power cut can leave a piece shorter than its name says.
    return end - offset === bytes ? [{ key, offset, end }] : [];
  });
  const run: Piece[] = [];
  for (const piece of stored.sort((a, b) => a.offset - b.offset || b.end - a.end)) {
    const start = run.at(-1)?.end ?? 0;
    if (piece.offset <= start && piece.end > start) run.push({ ...piece, start });
  }
  return run;
}

/** The pieces' bytes from byte `from` of the file on. Fails with `not_found` if one has gone. */
export async function* readPieces(store: Store, pieces: Piece[], from = 0): AsyncGenerator<Buffer> {
  const reading: Promise<Buffer>[] = [];
  for (const { key, offset, start, end } of pieces.filter((piece) => piece.end > from)) {
    const bytes = collect(store.read(key, { start: Math.max(start, from) - offset, end: end - offset }));
    bytes.catch(() => undefined); // Awaited below; until then a rejection must not count as unhandled.
    reading.push(bytes);
    if (reading.length === READ_AHEAD) yield* reading.splice(0, 1);
  }
  yield* reading;
}

export async function removeStaged(store: Store, sha256: string): Promise<void> {
  await inParallel(await listAll(store, keys.staged(sha256)), ({ key }) => store.remove(key));
}
