/** The same number of bytes, with one changed: the last digit if it is text, so that it still parses. */
export function altered(bytes) {
  const copy = Buffer.from(bytes);
  const digit = copy.includes(0) ? -1 : copy.findLastIndex((byte) => byte >= 0x31 && byte <= 0x39);
  if (digit < 0) copy[copy.length >> 1] ^= 1;
  else copy[digit] = copy[digit] === 0x31 ? 0x32 : 0x31;
  return copy;
}
