import type { Axis } from "../../schemas/novels.ts";
import type { Aspect, RatingPrior } from "../../schemas/priors.ts";
import { compareText } from "../digest.ts";
import { perAxis } from "../feedback/levels.ts";
import { clamp, tenThousandths, total } from "../math/numbers.ts";

/** A value, and the sources that it was fitted on. With none, it is the stated default. */
export type Fit<T> = { value: T; source: string };

/** Rounded from a 5% sample of the users of goodbooks-10k. */
const DEFAULT_HISTOGRAM = [0.02, 0.06, 0.23, 0.36, 0.33];
/** Fewer ratings or reviews than this say too little to replace a default. */
const MIN_RECORDS = 20;
/** A file of near-identical raters would otherwise leave a reader no spread of their own. */
const MAX_BIAS_RATIO = 1;

export function fitHistogram(priors: RatingPrior[]): Fit<number[]> {
  const counts = DEFAULT_HISTOGRAM.map((_, star) => total(priors.map(({ histogram }) => histogram[star])));
  const ratings = total(counts);
  if (ratings < MIN_RECORDS) return { value: DEFAULT_HISTOGRAM, source: "" };
  return {
    value: counts.map((count) => tenThousandths(count / ratings)),
    source: sourcesOf(priors.filter(({ histogram }) => total(histogram) > 0)),
  };
}

/** The spread between users or books, over the spread of ratings that is left within one of them. */
export function fitBiasRatio(
  priors: RatingPrior[],
  field: "user_bias_sd" | "book_bias_sd",
): Fit<number> | undefined {
  const usable = priors.filter((prior) => prior[field] !== null && total(prior.histogram) >= MIN_RECORDS);
  if (usable.length === 0) return;
  const ratios = usable.map((prior) => {
    const between = prior[field] ?? 0;
    const within = Math.sqrt(Math.max(0, varianceOf(prior.histogram) - between * between));
    return between < within * MAX_BIAS_RATIO ? between / within : between > 0 ? MAX_BIAS_RATIO : 0;
  });
  const weights = usable.map(({ histogram }) => total(histogram));
  const value = total(ratios.map((ratio, index) => ratio * weights[index])) / total(weights);
  return { value, source: sourcesOf(usable) };
}

/** The review aspect under which each axis would be talked about. */
const ASPECTS: Record<Axis, Aspect> = {
  pacing_speed: "pacing",
  agency: "characters",
  female_agency: "characters",
  lore_density: "world",
  continuity_risk: "consistency",
  tension: "pacing",
  dialogue: "characters",
  sentiment: "characters",
};
/** Word lists miss many mentions, so no axis is silenced and none drowns the others. */
const VOICING_RANGE = [0.3, 2.5] as const;

/** An aspect's mentions are shared among its axes, and set against the mean of all axes. */
export function fitVoicing(priors: RatingPrior[]): Fit<Record<Axis, number>> {
  const reviewed = priors.filter(({ review_aspects }) => review_aspects.some(({ mentions }) => mentions > 0));
  if (total(reviewed.map(({ reviews }) => reviews)) < MIN_RECORDS)
    return { value: perAxis(() => 1), source: "" };
  const counted = reviewed.flatMap(({ review_aspects }) => review_aspects);
  const aspects = Object.values(ASPECTS);
  const meanMentions = total(counted.map(({ mentions }) => mentions)) / aspects.length;
  const value = perAxis((_, axis) => {
    const mentions = total(counted.map((row) => (row.aspect === ASPECTS[axis] ? row.mentions : 0)));
    const sharers = aspects.filter((aspect) => aspect === ASPECTS[axis]).length;
    return tenThousandths(clamp(mentions / sharers / meanMentions, ...VOICING_RANGE));
  });
  return { value, source: sourcesOf(reviewed) };
}

function varianceOf(histogram: number[]): number {
  const ratings = total(histogram);
  const mean = total(histogram.map((count, star) => count * star)) / ratings;
  return total(histogram.map((count, star) => count * (star - mean) * (star - mean))) / ratings;
}

function sourcesOf(priors: RatingPrior[]): string {
  return sourceList(priors.map(({ source_id }) => source_id));
}

export function sourceList(ids: string[]): string {
  return [...new Set(ids)].sort(compareText).join(", ");
}
