// Hash tables that are shared between texts, since they are slow to make. A text uses only as much as it needs, which
// keeps a short one's in the processor's cache.

export const MIX = 0x9e3779b1 | 0;

const [LEAST_BITS, MOST_BITS] = [12, 18];

/** Gives an empty table with a slot for each of `items`, or as near as `MOST_BITS` allows. It is valid until the next call. */
export function sharedTable(): (items: number) => Int32Array {
  const all = new Int32Array(1 << MOST_BITS);
  return (items) =>
    all.subarray(0, 1 << Math.min(MOST_BITS, Math.max(LEAST_BITS, 32 - Math.clz32(items)))).fill(0);
}

/** A hash shifted right by this is a slot of `table`. */
export function shiftOf(table: Int32Array): number {
  return Math.clz32(table.length) + 1;
}
