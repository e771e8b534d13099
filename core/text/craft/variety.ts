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
    const { sampled, echoed } = sampleRuns(tokens, RUN[language]);
    const repeated = repeatedRuns(sampled, runs);
    const count = Math.max(1, tokens.count);
    return Math.min(
      ramp(repeated / Math.max(1, sampled), REPEATED_RUNS, doubtOf(SD, sampled) / 2),
      ramp(echoed / count, ECHOED_PAIRS, doubtOf(SD, count)),
    );
  };
}

/** Writes the sampled runs to `picked`, and counts the echoed pairs on the way. */
function sampleRuns({ count, keys }: Tokens, length: number): { sampled: number; echoed: number } {
  if (picked.length < count) picked = new Int32Array(count);
  const [own, seen, mix, reach] = [picked, pairs.fill(-ECHO_REACH), MIX | 0, ECHO_REACH | 0];
  const [pairShift, sampleShift] = [32 - PAIR_BITS, 32 - SAMPLE_BITS];
  let dropped = 1;
  for (let power = 0; power < length; power++) dropped = Math.imul(dropped, mix);
  let run = Math.imul(keys[0], mix);
  let last = run;
  let sampled = 0;
  let echoed = 0;
  for (let at = 1; at < count; at++) {
    const key = keys[at];
    const pair = Math.imul(last + key, mix);
    const slot = (pair >>> pairShift) << 1;
    const differs = seen[slot] ^ pair;
    echoed += (~(differs | -differs) & (at - seen[slot + 1] - reach)) >>> 31;
    seen[slot] = pair;
    seen[slot + 1] = at;
    last = Math.imul(key, mix);
    run = Math.imul(run + key - (at < length ? 0 : Math.imul(keys[at - length], dropped)), mix);
    // Each is written, and kept by moving on: a branch here would often be guessed wrong.
    own[sampled] = run;
    if (at >= length - 1) sampled += ((run >>> sampleShift) - 1) >>> 31;
  }
  return { sampled, echoed };
}

function repeatedRuns(sampled: number, runs: Int32Array): number {
  const own = picked;
  const shift = shiftOf(runs) - SAMPLE_BITS;
  let repeated = 0;
  for (let at = 0; at < sampled; at++) {
    const slot = own[at] >>> shift;
    repeated += runs[slot] === own[at] ? 1 : 0;
    runs[slot] = own[at];
  }
  return repeated;
}
