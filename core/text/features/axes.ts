import type { Language } from "../../../schemas/common.ts";
import type { Loaded } from "../craft/fluency.ts";
import { READERS } from "./languages.ts";
import SCALES from "./scales.json" with { type: "json" };
import { Cue, LOADED_CUES, type Mention, Tally, type Terms, toTerms } from "./tally.ts";
import { AXIS_WEIGHTS, TEXT_AXES, type TextAxis } from "./weights.ts";

/** A text is read as if this many ordinary words or characters came with it, so a short one is never extreme. Assumed. */
export const PRIOR_LENGTH = 150;
/** Set so that an axis has a standard deviation near 0.18 on the classics. */
const SQUASH = 4.6;

export type Measure = {
  /** The weighted sum of the axis's cues. */
  sum: number;
  /** The paragraph, from 1, in which they stand most above their usual rate. */
  keyParagraph: number;
};

const TERMS: Record<Language, Terms[]> = {
  en: TEXT_AXES.map((axis) => toTerms(AXIS_WEIGHTS.en[axis])),
  zh: TEXT_AXES.map((axis) => toTerms(AXIS_WEIGHTS.zh[axis])),
};

const LOADED_TERMS: Terms = {
  cues: Uint8Array.from(LOADED_CUES),
  weights: Float64Array.from(LOADED_CUES, () => 1),
};

/** One for all chapters, as its array is slow to make. */
const tally = new Tally();

/** Scans a chapter once. `measures` is in the order of `TEXT_AXES`. */
export function measureAxes(
  paragraphs: readonly string[],
  mentions: readonly Mention[][],
  language: Language,
): Loaded & { measures: Measure[] } {
  const scan = READERS[language].scan(paragraphs);
  const terms = TERMS[language];
  const medians = TEXT_AXES.map((axis) => SCALES[language][axis].median);
  const measures = TEXT_AXES.map(() => ({ sum: 0, keyParagraph: 1, peak: Number.NEGATIVE_INFINITY }));
  const loaded = { length: 0, cues: 0, valence: 0, compounds: 0, compoundFit: 0 };
  for (let index = 0; index < paragraphs.length; index++) {
    tally.reset();
    scan(mentions[index], tally);
    const size = tally.counts[Cue.length];
    if (size === 0) continue;
    loaded.length += size;
    loaded.cues += tally.weigh(LOADED_TERMS);
    loaded.compounds += tally.compounds;
    loaded.compoundFit += tally.compoundFit;
    loaded.valence += tally.counts[Cue.positive] + tally.counts[Cue.negative];
    for (let axis = 0; axis < measures.length; axis++) {
      const measure = measures[axis];
      const sum = tally.weigh(terms[axis]);
      const excess = (sum - medians[axis] * size) / (size + PRIOR_LENGTH);
      measure.sum += sum;
      if (excess <= measure.peak) continue;
      measure.peak = excess;
      measure.keyParagraph = index + 1;
    }
  }
  return { ...loaded, measures };
}

/**
 * Puts an axis in 0..1, with the classics' median chapter at 0.5. Rates are skewed, so each side of the median
 * has its own unit. The curve needs only a square root, which is exact on every machine.
 */
export function scaleAxis(axis: TextAxis, sum: number, length: number, language: Language): number {
  const { median, below, above } = SCALES[language][axis];
  const excess = (sum - median * length) / (length + PRIOR_LENGTH);
  const z = excess / (excess < 0 ? below : above);
  return Math.round(500 + (500 * z) / Math.sqrt(SQUASH + z * z)) / 1000;
}
