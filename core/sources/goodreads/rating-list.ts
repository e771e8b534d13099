import { withRoom } from "./key-index.ts";

/** An entry is an id above this many bits of rating. */
export const RATING_BITS = 3;
/** The totals of this many ids fit in the processor's cache. */
const GROUP_BITS = 14;

/**
 * Ratings of small ids that come in no order. In one table of all ids, nearly every rating would miss the cache,
 * so they are listed, and added up a group of ids at a time.
 */
export class RatingList {
  #entries = new Uint32Array(1 << 12);
  #length = 0;

  add(entries: Uint32Array): void {
    this.#entries = withRoom(this.#entries, this.#length + entries.length);
    this.#entries.set(entries, this.#length);
    this.#length += entries.length;
  }

  /** An id, a count and a sum for each id, as `PackedTotals` has them. */
  pack(): Uint32Array {
    const { sorted, ends } = byGroup(this.#entries.subarray(0, this.#length));
    const packed = new Uint32Array(3 * (sorted.length + 1));
    const totals = new Uint32Array(2 << GROUP_BITS);
    let [start, filled] = [0, 0];
    for (const end of ends) {
      const group = sorted.subarray(start, end);
      addUp(group, totals);
      filled = takeTotals(group, totals, packed, filled);
      start = end;
    }
    return packed.subarray(0, filled);
  }
}

function byGroup(entries: Uint32Array): { sorted: Uint32Array; ends: Int32Array } {
  const shift = RATING_BITS + GROUP_BITS;
  const next = new Int32Array(1 << (32 - shift));
  let groups = 0;
  for (let i = 0; i < entries.length; i++) next[entries[i] >>> shift]++;
  for (let group = 0, start = 0; start < entries.length; groups = ++group) {
    const size = next[group];
    next[group] = start;
    start += size;
  }
  const sorted = new Uint32Array(entries.length);
  for (let i = 0; i < entries.length; i++) sorted[next[entries[i] >>> shift]++] = entries[i];
  return { sorted, ends: next.subarray(0, groups) };
}

function addUp(group: Uint32Array, totals: Uint32Array): void {
  const [bits, slots] = [RATING_BITS, (1 << GROUP_BITS) - 1];
  for (let i = 0; i < group.length; i++) {
    const at = 2 * ((group[i] >>> bits) & slots);
    totals[at]++;
    totals[at + 1] += group[i] & ((1 << bits) - 1);
  }
}

/** It leaves `totals` empty, so an id's later entries find a count of 0, and are written over. */
function takeTotals(group: Uint32Array, totals: Uint32Array, packed: Uint32Array, from: number): number {
  const [bits, slots] = [RATING_BITS, (1 << GROUP_BITS) - 1];
  let filled = from;
  for (let i = 0; i < group.length; i++) {
    const id = group[i] >>> bits;
    const at = 2 * (id & slots);
    packed[filled] = id;
    packed[filled + 1] = totals[at];
    packed[filled + 2] = totals[at + 1];
    filled += 3 & ((0 - totals[at]) >> 31);
    totals[at] = totals[at + 1] = 0;
  }
  return filled;
}
