/** 2^32 over the golden ratio, which spreads a hash over its high bits. */
const SPREAD = 0x9e3779b1;

/** A slot has a stretch's first two code units, its other two or zeros, its count, and its number in the list. */
const SLOT = 4;

let room = new Int32Array(0);

export type Stretch = { start: number; end: number; count: number };

/**
 * Counts equal stretches of two to four characters, each given as 4 × its start + its length - 2. Those with `least`
 * votes come back by their first place in the list. A Map would need a string for each, and most are met only once.
 */
export function countVotes(units: Uint16Array, stretches: Int32Array, least: number): Stretch[] {
  const shift = Math.clz32(stretches.length | 1) - 1;
  const size = SLOT << (32 - shift);
  if (room.length < size) room = new Int32Array(size);
  const table = room.fill(0, 0, size);
  const elected: number[] = [];
  for (let index = 0; index < stretches.length; index++) {
    const start = stretches[index] >> 2;
    const beyondTwo = stretches[index] & 3;
    const head = units[start] | (units[start + 1] << 16);
    const tail =
      (units[start + 2] & ((0 - beyondTwo) >> 31)) | ((units[start + 3] << 16) & (0 - (beyondTwo >> 1)));
    let slot = SLOT * (Math.imul(Math.imul(head, SPREAD) + tail, SPREAD) >>> shift);
    while (table[slot + 2] !== 0 && ((table[slot] ^ head) | (table[slot + 1] ^ tail)) !== 0)
      slot = (slot + SLOT) & (size - 1);
    if (table[slot + 2] === 0) {
      table[slot] = head;
      table[slot + 1] = tail;
      table[slot + 3] = index;
    }
    if (++table[slot + 2] === least) elected.push(slot);
  }
  return elected
    .sort((a, b) => table[a + 3] - table[b + 3])
    .map((slot) => {
      const stretch = stretches[table[slot + 3]];
      return { start: stretch >> 2, end: (stretch >> 2) + (stretch & 3) + 2, count: table[slot + 2] };
    });
}
