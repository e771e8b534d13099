// Whether a text is language. Each sign catches one kind of nonsense, and the worst decides.
import type { Language } from "../../../schemas/common.ts";
import { type Grammar, Load } from "./grammar.ts";
import { doubtOf, type Limits, ramp } from "./ramp.ts";
import { CLASSES, GROUPS, STEPS_A_NAT } from "./table.ts";
import { FIRST_WORD, SHAPES, Shape, type Tokens } from "./tokens.ts";

/** What the scan for features found. */
export type Loaded = {
  length: number;
  /** The cues that say what a text is about, and its valence without regard to sign. */
  cues: number;
  valence: number;
  /** Of those cues, the Chinese ones of several characters, and the sum of their `chineseFit`. */
  compounds: number;
  compoundFit: number;
};

type Signs = {
  /** Nats a token by which pairs are likelier in this order than shuffled. */
  order: Limits;
  /** The same for runs of three against their pairs. It tells prose from a chain of likely pairs. */
  reach?: Limits;
  /** The same as `order`, but beside the words that move a feature. It finds those that were pushed in. */
  fit?: Limits;
  /** Shares of tokens: the hundred commonest words, marks, and unknown words at their first use. */
  glue: Limits;
  marks: Limits;
  /** Marks again: without any, a string of set phrases would pass. */
  fewMarks: Limits;
  strange: Limits;
  /** Cues, and units of valence, a word or character. */
  cues: Limits;
  valence: Limits;
  /** A pair is judged if one of its ids is below this. Pairs of rarer Chinese characters change with the century. */
  judged: number;
  /** In tokens, and the `order` below which such a stretch is nonsense by itself. */
  stretch: number;
  garbled: number;
};

/** Each sound limit lies just beyond nearly all real chapters. docs/features.md has the figures. */
const SIGNS: Record<Language, Signs> = {
  en: {
    order: [-0.4, -0.02],
    reach: [0, 0.045],
    fit: [-0.3, 0.4],
    glue: [0.15, 0.3],
    marks: [0.45, 0.35],
    fewMarks: [0.01, 0.04],
    strange: [0.22, 0.14],
    cues: [0.2, 0.12],
    valence: [0.4, 0.25],
    judged: Number.POSITIVE_INFINITY,
    stretch: 60,
    garbled: -0.5,
  },
  zh: {
    order: [-0.36, -0.16],
    glue: [0.06, 0.14],
    marks: [0.31, 0.25],
    fewMarks: [0.02, 0.06],
    strange: [0.22, 0.12],
    cues: [0.12, 0.075],
    valence: [0.18, 0.1],
    judged: SHAPES + 40,
    stretch: 100,
    garbled: -0.38,
  },
};

/** A pair earns half a nat at most, so that set phrases cannot pay for broken ones. */
const MOST_STEPS = 2;
const GLUE_WORDS = 100;
/** A stretch with a smaller share of those is a list, or in another language. */
const LEAST_GLUE = 0.05;
/** The share of a text in stretches of nonsense. A novel may quote some French. */
const GARBLED_SHARE: Limits = [0.4, 0.04];
/** Compounds were pushed in if they are many and fit badly. Modern Chinese may show either, and seldom both. */
const COMPOUNDS: Record<"share" | "fit", Limits> = { share: [0.032, 0.014], fit: [-0.32, -0.1] };
/** Of one token's value, in real text. */
const SD = {
  order: 0.45,
  reach: 0.45,
  fit: 1.1,
  share: 0.4,
  compounds: 0.15,
  compoundFit: 0.5,
  fewMarks: 0.15,
  strange: 0.65,
  cues: 0.6,
  valence: 0.7,
};

export function fluencyOf(tokens: Tokens, loaded: Loaded, grammar: Grammar, language: Language): number {
  const { count } = tokens;
  if (count === 0) return 0;
  const signs = SIGNS[language];
  const sums = sumsOf(tokens, grammar, signs);
  const sound = (sum: number, of: number, limits: Limits | undefined, sd: number): number =>
    limits && of > 0 ? ramp(sum / of, limits, doubtOf(sd, of)) : 1;
  return Math.min(
    sound(sums.order / STEPS_A_NAT, sums.pairs, signs.order, SD.order),
    signs.reach ? sound(reachOf(tokens, grammar), count, signs.reach, SD.reach) : 1,
    ...(signs.fit ? fitsOf(tokens, grammar) : []).map(({ sum, of }) => sound(sum, of, signs.fit, SD.fit)),
    sound(sums.glue, count, signs.glue, SD.share),
    sound(sums.marks, count, signs.marks, SD.share),
    sound(sums.marks, count, signs.fewMarks, SD.fewMarks),
    sound(sums.strange, count, signs.strange, SD.strange),
    sound(loaded.cues, loaded.length, signs.cues, SD.cues),
    sound(loaded.valence, loaded.length, signs.valence, SD.valence),
    Math.max(
      sound(loaded.compounds, loaded.length, COMPOUNDS.share, SD.compounds),
      sound(loaded.compoundFit, loaded.compounds, COMPOUNDS.fit, SD.compoundFit),
    ),
    ramp(sums.garbled / count, GARBLED_SHARE, signs.stretch / 2 / count),
  );
}

type Sums = Record<"order" | "pairs" | "glue" | "marks" | "strange" | "garbled", number>;

function sumsOf({ count, ids, keys }: Tokens, { classes, pairs }: Grammar, signs: Signs): Sums {
  const sums = { order: 0, pairs: 0, glue: 0, marks: 0, strange: 0, garbled: 0 };
  const unknown = new Set<number>();
  const judged = Math.min(signs.judged, classes.length);
  const stretches = Math.max(1, Math.round(count / signs.stretch));
  let last: number = Shape.stop;
  for (let stretch = 1, at = 0; stretch <= stretches; stretch++) {
    const end = Math.floor((count * stretch) / stretches);
    const size = end - at;
    let order = 0;
    let judgedPairs = 0;
    let glue = 0;
    let marks = 0;
    for (; at < end; at++) {
      const id = ids[at];
      // These are 0 or 1 by arithmetic, since a branch here would be guessed wrong half of the time.
      const isJudged = ((id - judged) | (last - judged)) >>> 31;
      const excess = pairs[classes[last] * CLASSES + classes[id]] - MOST_STEPS;
      order += isJudged * (MOST_STEPS + (excess & (excess >> 31)));
      judgedPairs += isJudged;
      glue += ((id - SHAPES - GLUE_WORDS) & ~(id - SHAPES)) >>> 31;
      marks += (id - FIRST_WORD) >>> 31;
      if ((id - FIRST_WORD) >>> 0 < SHAPES - FIRST_WORD) unknown.add(keys[at]);
      last = id;
    }
    const isGarbled = order < signs.garbled * STEPS_A_NAT * judgedPairs || glue < LEAST_GLUE * size;
    if (isGarbled && stretches > 1) sums.garbled += size;
    sums.order += order;
    sums.pairs += judgedPairs;
    sums.glue += glue;
    sums.marks += marks;
  }
  sums.strange = unknown.size;
  return sums;
}

function reachOf({ count, ids }: Tokens, { groups, triples }: Grammar): number {
  let [steps, run] = [0, 0];
  for (let at = 0; at < count; at++) {
    run = (run * GROUPS + groups[ids[at]]) % triples.length;
    steps += triples[run];
  }
  return steps / STEPS_A_NAT;
}

/** For cues, and for pleasant and unpleasant words: the nats of their pairs on both sides. */
function fitsOf({ count, ids }: Tokens, { classes, loads, pairs }: Grammar): { sum: number; of: number }[] {
  const fits = [Load.cue, Load.valence].map(() => ({ sum: 0, of: 0 }));
  // A text's last token is a stop, which has no load.
  for (let at = 0; at < count; at++) {
    if (loads[ids[at]] === Load.none) continue;
    const fit = fits[loads[ids[at]] - Load.cue];
    const [before, own] = [at > 0 ? classes[ids[at - 1]] : Shape.stop, classes[ids[at]]];
    fit.sum +=
      (pairs[before * CLASSES + own] + pairs[own * CLASSES + classes[ids[at + 1]]]) / 2 / STEPS_A_NAT;
    fit.of++;
  }
  return fits;
}
