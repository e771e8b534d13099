import { sampleCorrelation, standardDeviation } from "simple-statistics";
import { PRIOR_LENGTH } from "../../core/text/features/axes.ts";
import { describeChapters } from "../../core/text/features/describe.ts";
import { READERS } from "../../core/text/features/languages.ts";
import { Cue, type CueName, Tally, type Weights } from "../../core/text/features/tally.ts";
import type { Axis } from "../../schemas/novels.ts";
import { type Passage, readEventDensity, readNarratedTime, readValence } from "./labels.ts";
import { fitRidge, predict } from "./regression.ts";

/** A set of human labels, and the released axis that is fitted to it. */
export type Target = {
  name: string;
  read: () => Passage[];
  cues: CueName[];
  axis: Axis;
  /** Its part in the axis, in standard deviations of the label. A scene is fast when little time passes in it. */
  share: number;
  /** The correlation to reach, held out by book. */
  goal: number;
};

const FOLDS = 10;

const PACE_CUES: CueName[] = [
  "length",
  "quoted",
  "sentence",
  "question",
  "exclamation",
  "pastTense",
  "longWord",
  "passive",
  "deed",
  "addressee",
  "action",
  "speech",
  "perception",
  "sudden",
  "concrete",
  "timeSpan",
  "habit",
  "pastState",
  "perfect",
  "presentState",
  "modal",
  "connective",
  "negation",
];
const VALENCE_CUES: CueName[] = [
  "length",
  "positive",
  "negative",
  "negation",
  "violence",
  "fear",
  "helpless",
];

export const TARGETS: Target[] = [
  {
    name: "event density",
    read: readEventDensity,
    cues: PACE_CUES,
    axis: "pacing_speed",
    share: 1,
    goal: 0.55,
  },
  {
    name: "narrated time",
    read: readNarratedTime,
    cues: PACE_CUES,
    axis: "pacing_speed",
    share: -1,
    goal: 0.5,
  },
  { name: "sentiment", read: readValence, cues: VALENCE_CUES, axis: "sentiment", share: 1, goal: 0.4 },
];

/** Applies `read` to each book's passages, as to a novel's chapters, and returns results in the order given. */
function readByBook<T>(passages: Passage[], read: (texts: string[]) => T[]): T[] {
  const results = new Map<Passage, T>();
  for (const book of new Set(passages.map((passage) => passage.book))) {
    const own = passages.filter((passage) => passage.book === book);
    for (const [index, result] of read(own.map(({ text }) => text)).entries())
      results.set(own[index], result);
  }
  return passages.map((passage) => results.get(passage) as T);
}

/** Each passage's cue rates, from the scan that a build runs. */
function cueRates(passages: Passage[], cues: CueName[]): number[][] {
  return readByBook(passages, (texts) =>
    READERS.en.findMentions(texts).map((mentions, index) => {
      const tally = new Tally();
      READERS.en.scan([texts[index]])(mentions, tally);
      return cues.map((cue) => tally.counts[Cue[cue]] / (tally.counts[Cue.length] + PRIOR_LENGTH));
    }),
  );
}

/** The target's part of its axis's weights, fitted on all of its passages. */
export function fitWeights({ read, cues, share }: Target): Weights {
  const passages = read();
  const labels = passages.map(({ label }) => label);
  const { weights } = fitRidge(cueRates(passages, cues), labels);
  return Object.fromEntries(
    cues.map((cue, index) => [cue, (share * weights[index]) / standardDeviation(labels)]),
  );
}

export type Validation = { passages: number; books: number; heldOut: number; releasedAxis: number };

/**
 * `heldOut` predicts each passage with weights fitted without its book. `releasedAxis` is the axis as a build
 * gives it, whose weights have seen every passage.
 */
export function validate({ read, cues, axis }: Target): Validation {
  const passages = read();
  const labels = passages.map(({ label }) => label);
  const rates = cueRates(passages, cues);
  const books = [...new Set(passages.map(({ book }) => book))].sort();
  const folds = passages.map(({ book }) => books.indexOf(book) % FOLDS);
  const models = books.slice(0, FOLDS).map((_, fold) => {
    const isTraining = (_: unknown, index: number): boolean => folds[index] !== fold;
    return fitRidge(rates.filter(isTraining), labels.filter(isTraining));
  });
  const predictions = rates.map((row, index) => predict(models[folds[index]], row));
  const released = readByBook(passages, (texts) => {
    const chapters = texts.map((text) => ({ title: "", paragraphs: [text] }));
    return describeChapters(chapters, "en").map((traits) => traits.content_features[axis]);
  });
  return {
    passages: passages.length,
    books: books.length,
    heldOut: sampleCorrelation(predictions, labels),
    releasedAxis: sampleCorrelation(released, labels),
  };
}
