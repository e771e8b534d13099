import { isAscii, isUtf8, transcode } from "node:buffer";

const LONG_TEXT_BYTES = 4096;

/** Decodes well-formed UTF-8. For long Chinese text the way through UTF-16 is several times faster than V8's. */
export function decodeUtf8(bytes: Buffer, start = 0, end = bytes.length): string {
  if (end - start < LONG_TEXT_BYTES || isAscii(bytes.subarray(start, end)))
    return bytes.toString("utf8", start, end);
  return transcode(bytes.subarray(start, end), "utf8", "utf16le").toString("utf16le");
}

/** The offset of the first byte that is not UTF-8, or -1. */
export function firstInvalidByte(bytes: Buffer): number {
  if (isUtf8(bytes)) return -1;
  // Decoding puts U+FFFD for bad bytes, so any that the text really has is first made another character.
  const text = Buffer.from(bytes.toString("latin1").replaceAll("ï¿½", "ï¿¼"), "latin1").toString();
  return Buffer.byteLength(text.slice(0, text.indexOf("\ufffd")));
}
