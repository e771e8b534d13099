import { isAscii, isUtf8, transcode } from "node:buffer";

const LONG_TEXT_BYTES = 4096;

/** Decodes well-formed UTF-8. For long Chinese text the way through UTF-16 is several times faster than V8's. */
export function decodeUtf8(bytes: Buffer, start = 0, end = bytes.length): string {
  if (end - start < LONG_TEXT_BYTES || isAscii(bytes.subarray(start, end)))
    return bytes.toString("utf8", start, end);
  return transcode(bytes.subarray(start, end), "utf8", "utf16le").toString("utf16le");
}

/** The length of the well-formed character that starts at `at`, or 0. */
function characterLength(bytes: Uint8Array, at: number): number {
  const first = bytes[at];
  if (first < 0x80) return 1;
  const length = first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
  return isContinuation(bytes[at + 1]) && isUtf8(bytes.subarray(at, at + length)) ? length : 0;
}

function isContinuation(byte: number): boolean {
  return (byte & 0xc0) === 0x80;
}

/** The offset of the first byte that is not UTF-8, or -1. */
export function firstInvalidByte(bytes: Uint8Array): number {
  if (isUtf8(bytes)) return -1;
  let at = 0;
  for (let length = characterLength(bytes, at); length > 0; length = characterLength(bytes, at)) at += length;
  return at;
}

/** Counts the well-formed characters beyond ASCII, and the bytes that belong to no character. */
export function tallyUtf8(bytes: Uint8Array): { valid: number; invalid: number } {
  const tally = { valid: 0, invalid: 0 };
  for (let at = 0; at < bytes.length; ) {
    const length = characterLength(bytes, at);
    if (length === 0) tally.invalid++;
    if (length > 1) tally.valid++;
    at += length || 1;
  }
  return tally;
}

/** A chunk from the middle of a stream, without the characters that its two edges may have cut. */
export function withoutCutEdges(chunk: Buffer): Buffer {
  let [start, end] = [0, chunk.length];
  while (start < 3 && isContinuation(chunk[start])) start++;
  while (chunk.length - end < 3 && isContinuation(chunk[end - 1])) end--;
  return chunk.subarray(start, chunk[end - 1] >= 0xc0 ? end - 1 : end);
}
