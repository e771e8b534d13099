// Whether a text says something new: it repeats neither runs of words from anywhere earlier, nor pairs from just before.
import type { Language } from "../../../schemas/common.ts";
import { doubtOf, type Limits, ramp } from "./ramp.ts";
import { MIX, sharedTable, shiftOf } from "./slots.ts";
import type { Tokens } from "./tokens.ts";

/** In tokens: longer than a set phrase. */
const RUN: Record<Language, number> = { en: 6, zh: 8 };
/** The share of runs that came before. Refrains and formulas stay within the sound limit. */
const REPEATED_RUNS: Limits = [0.5, 0.1];
/** The share of pairs that are among the last hundred, as when one sentence comes again with small changes. */
const ECHOED_PAIRS: Limits = [0.42, 0.22];
const ECHO_REACH = 100;
const SD = 0.4;

/** One run in four is looked up, chosen by its hash, so that a copy has the same ones. */
const SAMPLE_BITS = 2;
const PAIR_BITS = 11;

/** A slot keeps the last run that fell in it. So of the runs half a million tokens back, most are still remembered. */
const tableFor = sharedTable();
const pairs = new Int32Array(2 << PAIR_BITS);
let picked = new Int32Array(0);

/** Begins a reading of about `size` tokens. The function that it gives takes each chapter in turn. */
export function varietyMeter(language: Language, size: number): (tokens: Tokens) => number {
  const runs = tableFor(size);
  return (tokens) => {
    const { sampled, repeated } = repeatedRuns(tokens, RUN[language], runs);
    const count = Math.max(1, tokens.count);
    return Math.min(
      ramp(repeated / Math.max(1, sampled), REPEATED_RUNS, doubtOf(SD, sampled) / 2),
      ramp(echoedPairs(tokens) / count, ECHOED_PAIRS, doubtOf(SD, count)),
    );
  };
}

function repeatedRuns(
  { count, keys }: Tokens,
  length: number,
  runs: Int32Array,
): { sampled: number; repeated: number } {
  let dropped = 1;
  for (let power = 0; power < length; power++) dropped = Math.imul(dropped, MIX);
  if (picked.length < count) picked = new Int32Array(count);
  const own = picked;
  let run = 0;
  let sampled = 0;
  let repeated = 0;
  for (let at = 0; at < count; at++) {
    run = Math.imul(run + keys[at] - (at < length ? 0 : Math.imul(keys[at - length], dropped)), MIX);
    // Each is written, and kept by moving on: a branch here would often be guessed wrong.
    own[sampled] = run;
    if (at >= length - 1) sampled += ((run >>> (32 - SAMPLE_BITS)) - 1) >>> 31;
  }
  const shift = shiftOf(runs) - SAMPLE_BITS;
  for (let at = 0; at < sampled; at++) {
    const slot = own[at] >>> shift;
    repeated += runs[slot] === own[at] ? 1 : 0;
    runs[slot] = own[at];
  }
  return { sampled, repeated };
}

function echoedPairs({ count, keys }: Tokens): number {
  pairs.fill(-ECHO_REACH);
  let echoed = 0;
  for (let at = 1; at < count; at++) {
    const pair = Math.imul(Math.imul(keys[at - 1], MIX) + keys[at], MIX);
    const slot = 2 * (pair >>> (32 - PAIR_BITS));
    echoed += (pairs[slot] === pair ? 1 : 0) & ((at - pairs[slot + 1] - ECHO_REACH) >>> 31);
    pairs[slot] = pair;
    pairs[slot + 1] = at;
  }
  return echoed;
}
