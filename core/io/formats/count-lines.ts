const LF = 0x0a;
const WORD = Int32Array.BYTES_PER_ELEMENT;

/** From this mean length on, it is quicker to search for each line's end than to look at every byte. */
const LONG_LINE_BYTES = 32;
const SHORT_LINES_ALLOWED = 64;

/** It is fast because the one task that splits a file must count the lines of all of it. */
export function countLineFeeds(bytes: Buffer): number {
  let count = 0;
  for (let at = bytes.indexOf(LF); at >= 0; at = bytes.indexOf(LF, at + 1)) {
    if (count > SHORT_LINES_ALLOWED + at / LONG_LINE_BYTES && (bytes.byteOffset + at) % WORD === 0) {
      const words = new Int32Array(
        bytes.buffer,
        bytes.byteOffset + at,
        Math.floor((bytes.length - at) / WORD),
      );
      return count + countInWords(words) + countLineFeeds(bytes.subarray(at + words.byteLength));
    }
    count++;
  }
  return count;
}

/** Four bytes at a time. Each line feed becomes a zero byte, each zero byte a one, and the product adds those up. */
function countInWords(words: Int32Array): number {
  let count = 0;
  for (let at = 0; at < words.length; at++) {
    const word = words[at] ^ 0x0a0a0a0a;
    const ones = (~(((word & 0x7f7f7f7f) + 0x7f7f7f7f) | word) >>> 7) & 0x01010101;
    count += Math.imul(ones, 0x01010101) >>> 24;
  }
  return count;
}
