// Whether a text is a few sentence frames filled with changing words. Real prose hardly ever builds two sentences alike.
import { doubtOf, type Limits, ramp } from "./ramp.ts";
import { MIX } from "./slots.ts";
import { SHAPES, Shape, type Tokens } from "./tokens.ts";

/** A sentence's frame is its pauses, its words among this many commonest, and a gap for each run of other words. */
const FRAME_WORDS = 20;
/** A frame with fewer of those words, or a sentence with fewer tokens, comes again by chance. */
const [LEAST_WORDS, LEAST_TOKENS] = [2, 8];
/** The share of tokens in sentences whose frame came before. */
const REUSED: Limits = [0.4, 0.1];
const SD = 0.25;
/** A slot keeps the last frame that fell in it, so most of the last 400 are remembered. */
const SLOT_BITS = 9;

/** Begins a reading. The function that it gives takes each chapter in turn. */
export function framesMeter(): (tokens: Tokens) => number {
  const seen = new Int32Array(1 << SLOT_BITS);
  return ({ count, ids }) => {
    let [frame, words, start, sentences, reused, isGap] = [0, 0, 0, 0, 0, false];
    for (let at = 0; at < count; at++) {
      const id = ids[at];
      if (id === Shape.stop) {
        if (words >= LEAST_WORDS && at - start >= LEAST_TOKENS) {
          const slot = frame >>> (32 - SLOT_BITS);
          if (seen[slot] === frame) reused += at - start;
          seen[slot] = frame;
        }
        sentences++;
        frame = words = 0;
        start = at + 1;
        isGap = false;
      } else if (id === Shape.pause || (id - SHAPES) >>> 0 < FRAME_WORDS) {
        frame = Math.imul(frame + 2 * id + Number(isGap), MIX);
        words += Number(id !== Shape.pause);
        isGap = false;
      } else isGap = true;
    }
    return ramp(reused / Math.max(1, count), REUSED, doubtOf(SD, sentences));
  };
}
