/** Zeros after the text, so that a scan may look ahead without checking for the end. */
const PADDING = 8;

let units = new Uint16Array(0);
let bytes = Buffer.alloc(0);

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
