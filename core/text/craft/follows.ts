// Whether a text goes on from the last one: it shares terms with it at all, and more than with those further back.
import type { Language } from "../../../schemas/common.ts";
import { type Limits, ramp } from "./ramp.ts";
import { sharedTable, shiftOf } from "./slots.ts";
import type { Terms } from "./terms.ts";

/** The particular terms shared with the last text, over `byChance`. Two different novels are near the unsound limit. */
const SHARED: Record<Language, Limits> = { en: [0.9, 1.7], zh: [1.2, 1.9] };
const POOLS: Record<Language, { pool: number; slope: number }> = {
  en: { pool: 9000, slope: 2 },
  zh: { pool: 40_000, slope: 3 },
};
/** Short texts that adjoin share far more than chance gives, so this share of their terms is asked for besides. */
const CLOSENESS = 0.01;

/** A running mean of `recency`. One chapter may turn to other people, but in a shuffled book they all do. */
const RECENT: Limits = [-0.1, 0.9];
const CARRY = 0.87;
/** No one chapter weighs more than this, as two that belong together may meet in any shuffle. */
const MOST_RECENCY = 2.5;
/** What a term's return scores, by how many texts ago it was last met. */
const BY_AGE = [0, 1, 0.4, 0.2];
/** A text that can show little is given up to this much, and half of it at this variance. */
const [DOUBT, HALF_DOUBTED] = [1.2, 25];
/** A term counts while no more texts than this have had it, and is forgotten after `MEMORY` texts without it. */
const RARE = 4;
const MEMORY = 24;

/** A term's kind is twice the number of texts that have had it, and 1 more if the last had it in several paragraphs. */
const KIND_BITS = 4;
const KINDS = 1 << KIND_BITS;

/** A slot holds, from the top: the low bits of its term's hash, the number of the last text with it, and its kind. */
const NUMBER_BITS = 18;
const CHECK_SHIFT = NUMBER_BITS + KIND_BITS;
const tableFor = sharedTable();

/** Begins a reading of about `size` tokens. The function that it gives takes each chapter in turn. */
export function followsMeter(language: Language, size: number): (terms: Terms) => number {
  const met = tableFor(2 * size);
  /** By text, from 1, and kind: the terms that were last met in it. */
  const lastMet = [new Int32Array(KINDS)];
  let [lastOwn, recencies, weight] = [0, 0, 0];
  return (terms) => {
    const { own, shared, recency } = meet(terms, met, lastMet);
    const expected = byChance(own, lastOwn, language);
    lastOwn = own;
    if (lastMet.length === 2) return 1;
    [recencies, weight] = [CARRY * recencies + Math.min(MOST_RECENCY, recency), CARRY * weight + 1];
    // One term is given, so that a very short text is not judged on none.
    const limits = SHARED[language];
    return Math.min(ramp((shared + limits[1]) / (expected + 1), limits), ramp(recencies / weight, RECENT));
  };
}

/** The terms that texts with `a` and `b` of them share. Fitted by eye to chapters of different classics. */
function byChance(a: number, b: number, language: Language): number {
  const { pool, slope } = POOLS[language];
  return (a * b) / (pool + slope * (a + b)) + CLOSENESS * Math.sqrt(a * b);
}

/** Adds a text to the reading. `recency` is a z-score: how lately its rare terms were met, against others of their kind. */
function meet(
  { count, hashes, spread, particular }: Terms,
  met: Int32Array,
  lastMet: Int32Array[],
): { own: number; shared: number; recency: number } {
  const number = lastMet.length;
  const oldest = Math.max(1, number - MEMORY);
  const { means, variances } = scoresByKind(lastMet.slice(oldest).reverse());
  const here = new Int32Array(KINDS);
  let own = 0;
  let shared = 0;
  let excess = 0;
  let variance = 0;
  const shift = shiftOf(met);
  lastMet.push(here);
  for (let term = 0; term < count; term++) {
    const slot = hashes[term] >>> shift;
    const check = hashes[term] << CHECK_SHIFT;
    const held = met[slot];
    const isDweltOn = spread[term] > 1 ? 1 : 0;
    let texts = 0;
    own += particular[term];
    const last = (held >> KIND_BITS) & ((1 << NUMBER_BITS) - 1);
    if (last >= oldest) {
      // Another term has the slot. Were it put out, common terms would keep coming back as rare and recent ones.
      if ((held ^ check) >>> CHECK_SHIFT !== 0) continue;
      const kind = held & (KINDS - 1);
      const age = number - last;
      texts = kind >> 1;
      lastMet[last][kind]--;
      if (age === 1) shared += particular[term];
      const stress = texts > RARE ? 0 : (1 + (kind & 1)) * (1 + isDweltOn);
      excess += stress * ((age < BY_AGE.length ? BY_AGE[age] : 0) - means[kind]);
      variance += stress * stress * variances[kind];
    }
    const next = 2 * Math.min(RARE + 1, texts + 1) + isDweltOn;
    here[next]++;
    met[slot] = check | (number << KIND_BITS) | next;
  }
  const doubt = (DOUBT * HALF_DOUBTED) / (variance + HALF_DOUBTED);
  return { own, shared, recency: excess / Math.sqrt(variance + 1) + doubt };
}

/** What a term of each kind would score if any were as likely to return as another. `texts` has the latest first. */
function scoresByKind(texts: Int32Array[]): { means: number[]; variances: number[] } {
  const [means, variances]: number[][] = [[], []];
  for (let kind = 0; kind < KINDS; kind++) {
    let [terms, sum, squares] = [0, 0, 0];
    for (let at = 0; at < texts.length; at++) {
      const score = BY_AGE[at + 1] ?? 0;
      terms += texts[at][kind];
      sum += score * texts[at][kind];
      squares += score * score * texts[at][kind];
    }
    means.push(sum / Math.max(1, terms));
    variances.push(squares / Math.max(1, terms) - means[kind] * means[kind]);
  }
  return { means, variances };
}
