/** Zeros after the text, so that a scan may look ahead without checking for the end. */
const PADDING = 8;

let units = new Uint16Array(0);
let bytes = Buffer.alloc(0);
let positions = new Int32Array(0);

/**
 * The text's UTF-16 code units, valid until the next call. A native copy and an array's reads cost less than
 * `charCodeAt`. Every platform that we run on is little-endian.
 */
export function codeUnits(text: string): Uint16Array {
  if (units.length < text.length + PADDING) {
    units = new Uint16Array(text.length + PADDING);
    bytes = Buffer.from(units.buffer);
  }
  bytes.write(text, "utf16le");
  for (let at = text.length; at < text.length + PADDING; at++) units[at] = 0;
  return units;
}

/** Room to list any positions of a text of `length` units, valid until the next call. */
export function roomForPositions(length: number): Int32Array {
  if (positions.length <= length) positions = new Int32Array(length + 1);
  return positions;
}

/**
 * Adds `first` plus the number of each set bit to a list of `count` positions, and gives its new count. Scans gather
 * 32 verdicts in a word first: a branch for each is often guessed wrong, and a store for each stalls the next reads.
 */
export function listBits(bits: number, first: number, list: Int32Array, count: number): number {
  let filled = count;
  for (let left = bits; left !== 0; left &= (left - 1) | 0)
    list[filled++] = first + 31 - Math.clz32(left & (0 - left));
  return filled;
}
