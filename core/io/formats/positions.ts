import type { Chunks } from "../store/store.ts";
import { asBuffer } from "./chunks.ts";
import { countLineFeeds } from "./count-lines.ts";

export const LF = 0x0a;
export const CR = 0x0d;

/** A place in a file's text, once that is inflated and in UTF-8. Lines count from 1 and bytes from 0. */
export type Position = { line: number; byte: number };

export const START: Position = { line: 1, byte: 0 };

export function describePosition({ line, byte }: Position): string {
  return `line ${line}, byte ${byte}`;
}

/** The position just after `bytes`, which start at `from`. */
export function advance(from: Position, bytes: Uint8Array): Position {
  return { line: from.line + countLineFeeds(asBuffer(bytes)), byte: from.byte + bytes.length };
}

/** Finds the positions of offsets in `bytes`, asked for in rising order. Lines are counted only when asked. */
export function locator(bytes: Uint8Array, start: Position): (offset: number) => Position {
  let [line, lineEnd] = [start.line, bytes.indexOf(LF)];
  return (offset) => {
    for (; lineEnd >= 0 && lineEnd < offset; line++) lineEnd = bytes.indexOf(LF, lineEnd + 1);
    return { line, byte: start.byte + offset };
  };
}

/** For files from the classic Mac OS, whose lines end in a carriage return alone. */
export async function* withLineFeeds(chunks: Chunks): AsyncGenerator<Uint8Array> {
  for await (const chunk of chunks) yield chunk.map((byte) => (byte === CR ? LF : byte));
}
