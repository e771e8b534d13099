import { Aspect } from "../../../schemas/priors.ts";
import { Kernel } from "../../kernel.ts";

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
const [LOWER_CASE, SPREAD, SLOT_BITS] = [0x20202020, 0x9e3779b1, 16];
/** Memory holds the sieve, and then the low bytes of the review's characters. */
const TEXT_AT = 1 << SLOT_BITS;

/** The next of every second place from `at` whose window is in the sieve, or one that is not before `end`. */
const SOURCE = `
(func (export "run") (param $at i32) (param $end i32) (result i32)
  (block $found
    (loop $next
      (br_if $found (i32.load8_u (i32.shr_u
        (i32.mul (i32.or (i32.load offset=${TEXT_AT} (local.get $at)) (i32.const ${LOWER_CASE})) (i32.const ${SPREAD}))
        (i32.const ${32 - SLOT_BITS}))))
      (br_if $next (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 2))) (local.get $end)))))
  (local.get $at))`;

let kernel: Kernel | undefined;

function newKernel(): Kernel {
  const made = new Kernel(SOURCE);
  const sieve = made.memory(TEXT_AT);
  for (const cue of BIT_OF_CUE.keys()) {
    // Anything may follow a cue of only four letters.
    for (let next = 0; next < (cue.length > WINDOW ? 1 : 256); next++) {
      const bytes = Buffer.from(cue + String.fromCharCode(next), "latin1");
      for (const offset of [0, 1])
        sieve[Math.imul(bytes.readInt32LE(offset) | LOWER_CASE, SPREAD) >>> (32 - SLOT_BITS)] = 1;
    }
  }
  return made;
}

/** Bit `i` is set if the review raises the `i`th aspect. */
export function aspectsOf(review: string): number {
  kernel ??= newKernel();
  const length = kernel.memory(TEXT_AT + review.length).write(review, TEXT_AT, "latin1");
  let bits = 0;
  for (let at = kernel.run(0, length); at < length; at = kernel.run(at + 2, length)) {
    bits |= bitAt(review, at) || bitAt(review, at - 1);
  }
  return bits;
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
