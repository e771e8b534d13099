import type { Chunks } from "../store/store.ts";
import { asBuffer } from "./chunks.ts";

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
  let last: Position = { line: start.line, byte: start.byte };
  return (offset) => {
    last = advance(last, bytes.subarray(last.byte - start.byte, offset));
    return last;
  };
}

/** For files from the classic Mac OS, whose lines end in a carriage return alone. */
export async function* withLineFeeds(chunks: Chunks): AsyncGenerator<Uint8Array> {
  for await (const chunk of chunks) yield chunk.map((byte) => (byte === CR ? LF : byte));
}

/** From this mean length on, it is quicker to search for each line's end than to look at every byte. */
const LONG_LINE_BYTES = 256;
const SHORT_LINES_ALLOWED = 16;

function countLineFeeds(bytes: Buffer): number {
  let count = 0;
  for (let at = bytes.indexOf(LF); at >= 0; at = bytes.indexOf(LF, at + 1)) {
    if (count > SHORT_LINES_ALLOWED + at / LONG_LINE_BYTES) return count + countByWords(bytes.subarray(at));
    count++;
  }
  return count;
}

/** A byte of the running sum holds this many words' line feeds before it could overflow. */
const WORDS_A_SUM = 127;

/** Four bytes at a time, because the one task that splits a file must count the lines of all of it. */
function countByWords(bytes: Uint8Array): number {
  const lead = -bytes.byteOffset & 3;
  if (bytes.length < lead + 4) return countSlowly(bytes);
  const words = new Int32Array(bytes.buffer, bytes.byteOffset + lead, (bytes.length - lead) >> 2);
  let count = countSlowly(bytes.subarray(0, lead)) + countSlowly(bytes.subarray(lead + words.byteLength));
  for (let i = 0; i < words.length; ) {
    let sum = 0;
    for (const stop = Math.min(words.length, i + WORDS_A_SUM); i < stop; i++) {
      // Line feeds become zero bytes, and then each zero byte becomes 1 and every other 0.
      const word = words[i] ^ 0x0a0a0a0a;
      sum = (sum + ((~(((word & 0x7f7f7f7f) + 0x7f7f7f7f) | word) >>> 7) & 0x01010101)) | 0;
    }
    count += (sum & 0xff) + ((sum >> 8) & 0xff) + ((sum >> 16) & 0xff) + (sum >> 24);
  }
  return count;
}

function countSlowly(bytes: Uint8Array): number {
  let count = 0;
  for (const byte of bytes) if (byte === LF) count++;
  return count;
}
