import { Aspect } from "../../../schemas/priors.ts";

/** Model-written: English words that raise an aspect, in praise or in blame. Each has four letters or more, and matches whole. */
export const CUES: Record<Aspect, string> = {
  pacing: "pace paced pacing slow slower dragged drags dragging rushed plodding sluggish",
  characters:
    "character characters characterization characterisation protagonist protagonists heroine villain villains",
  world: "worldbuilding world-building world_building setting lore mythology magic_system",
  consistency:
    "consistent consistency inconsistent inconsistency inconsistencies continuity plothole plotholes plot_hole plot_holes " +
    "contradiction contradictions contradicts illogical",
};

const BIT_OF_CUE = new Map(
  Aspect.options.flatMap((aspect, i) =>
    CUES[aspect].split(" ").map((cue) => [cue.replace("_", " "), 1 << i] as const),
  ),
);
const CUE = new RegExp(`\\b(?:${[...BIT_OF_CUE.keys()].join("|")})\\b`, "iy");

// Searching with CUE costs as much as parsing the JSON. So a review is sieved first, four letters at every second
// place, and CUE is tried only where those could be a cue's first four letters or the four after its first.
const WINDOW = 4;
const SIEVE = new Uint8Array(1 << 16);

function slotOf(letters: number): number {
  const lowerCase = letters | 0x20202020;
  return Math.imul(lowerCase, 0x9e3779b1) >>> 16;
}

for (const cue of BIT_OF_CUE.keys()) {
  // Anything may follow a cue of only four letters.
  for (let next = 0; next < (cue.length > WINDOW ? 1 : 256); next++) {
    const bytes = Buffer.from(cue + String.fromCharCode(next), "latin1");
    for (const offset of [0, 1]) SIEVE[slotOf(bytes.readInt32LE(offset))] = 1;
  }
}

let lowBytes = Buffer.alloc(0);
let windows = new DataView(lowBytes.buffer);

/** Bit `i` is set if the review raises the `i`th aspect. */
export function aspectsOf(review: string): number {
  if (lowBytes.length < review.length + WINDOW) {
    lowBytes = Buffer.alloc(2 * review.length + WINDOW);
    windows = new DataView(lowBytes.buffer);
  }
  const length = lowBytes.write(review, "latin1");
  let bits = 0;
  for (let at = nextCandidate(windows, 0, length); at < length; at = nextCandidate(windows, at + 2, length)) {
    bits |= bitAt(review, at) || bitAt(review, at - 1);
  }
  return bits;
}

/** The loop stands alone because one with no call in it is compiled to much less. */
function nextCandidate(view: DataView, from: number, end: number): number {
  const sieve = SIEVE;
  let at = from | 0;
  while (at < end && sieve[slotOf(view.getInt32(at, true))] === 0) at = (at + 2) | 0;
  return at;
}

function bitAt(review: string, at: number): number {
  // Most candidates lie inside a word, as "ore " does in "before ".
  if (at > 0 && isSmallLetter(review.charCodeAt(at - 1))) return 0;
  CUE.lastIndex = at;
  const cue = CUE.exec(review)?.[0];
  return cue === undefined ? 0 : (BIT_OF_CUE.get(cue.toLowerCase()) ?? 0);
}

function isSmallLetter(code: number): boolean {
  return code >= 0x61 && code <= 0x7a;
}
