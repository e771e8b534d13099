import { LF } from "./positions.ts";

/** A scanner's answer when the bytes end before the record does. */
export const INCOMPLETE = -1;

/** Given where a record starts in a buffer, gives where the next one does. Records are asked for in order. */
export type Scanner = (start: number) => number;

/** `final` says that no bytes follow these. */
export function lineScanner(bytes: Buffer, final: boolean): Scanner {
  return (start) => bytes.indexOf(LF, start) + 1 || (final ? bytes.length : INCOMPLETE);
}

export function isSpace(byte: number): boolean {
  return byte === 0x20 || (byte >= 0x09 && byte <= 0x0d);
}

export function skipSpace(bytes: Buffer, start: number, end = bytes.length): number {
  let at = start;
  while (at < end && isSpace(bytes[at])) at++;
  return at;
}
