// How far readers' stories lie apart. Every list is by reader, and then by seed.
import { AXES } from "../../../schemas/novels.ts";
import type { Writing } from "../../../schemas/writing.ts";
import { cuesOf } from "../../agents/writing/bias.ts";
import { countsOf, wordsOf } from "../../agents/writing/prose.ts";
import { compareText } from "../../digest.ts";
import { levelsOf } from "../../feedback/levels.ts";
import { ratioOf, type Statistic } from "../../math/bootstrap.ts";
import { average, sumOf } from "../../math/numbers.ts";
import { compare, estimateOver, meanBetween, meanOver } from "./figures.ts";
import type { Story } from "./story.ts";

type Counts = Map<string, number>;

const WORDS_LISTED = 12;
/** Added to each word's count, so that one which a reader's stories lack is not impossible. */
const SMOOTHING = 0.5;

function countsIn(stories: Story[]): Counts {
  return countsOf(stories.flatMap(({ chapters }) => chapters.flatMap(({ kept }) => wordsOf(kept.text))));
}

export function divergenceOf(planned: Story[][], again: Story[][]): Writing["divergence"] {
  function ratio<T>(describe: (story: Story) => T, distance: (a: T, b: T) => number) {
    const [first, second] = [planned, again].map((side) => side.map((own) => own.map(describe)));
    const apart = first.map((a) => second.map((b) => average(a.map((one, seed) => distance(one, b[seed])))));
    const [between, within] = [meanBetween(apart), meanOver(apart.map((row, reader) => [row[reader]]))];
    return estimateOver(apart.length, {
      ...between,
      at: (weights) => between.at(weights) / within.at(weights),
    });
  }
  return {
    words: ratio((story) => new Set(countsIn([story]).keys()), jaccardDistance),
    features: ratio(meanLevels, (a, b) => Math.sqrt(sumOf(a.keys(), (axis) => (a[axis] - b[axis]) ** 2))),
  };
}

export function jaccardDistance(a: Set<string>, b: Set<string>): number {
  const shared = sumOf(a, (word) => Number(b.has(word)));
  return 1 - shared / (a.size + b.size - shared || 1);
}

function meanLevels({ chapters }: Story): number[] {
  const levels = chapters.map(({ kept }) => levelsOf(kept.facts.content_features));
  return AXES.map((_, axis) => average(levels.map((one) => one[axis])));
}

export function biasEffects(biased: Story[][], control: Story[][]): Writing["bias"] {
  const sides = [biased, control];
  const comparing = (statistic: (side: Story[][]) => Statistic) =>
    compare(biased.length, statistic(biased), statistic(control));
  /** A control's chapter is searched for the words of the biased chapter in its place. */
  const rate = (side: Story[][], sign: number): Statistic =>
    ratioOf(
      side.map((own, reader) => {
        const hits = own.flatMap(({ chapters }, seed) =>
          chapters.flatMap(({ kept }, at) => {
            const story = biased[reader][seed];
            const { language } = story.seed.novel;
            const cues = cuesOf(story.chapters[at].biasedBy, language);
            return wordsOf(kept.text).map((word, place, words) => {
              const pair = language === "zh" ? cues.get(word + words[place + 1]) : undefined;
              return Math.sign(pair ?? cues.get(word) ?? 0) === sign;
            });
          }),
        );
        return [1000 * hits.filter(Boolean).length, hits.length];
      }),
    );
  const [now, before] = sides.map((side) => countsIn(side.flat()));
  const moved = [...new Set([...now.keys(), ...before.keys()])].map((word) => ({
    word,
    biased: now.get(word) ?? 0,
    control: before.get(word) ?? 0,
  }));
  const size = ({ biased, control }: (typeof moved)[number]): number =>
    (biased - control) ** 2 / (biased + control);
  const chapters = biased.flat().flatMap(({ chapters }) => chapters);
  return {
    kl: comparing((side) => {
      const counts = side.map(countsIn);
      return meanBetween(counts.map((a) => counts.map((b) => klDivergence(a, b))));
    }),
    raised: comparing((side) => rate(side, 1)),
    lowered: comparing((side) => rate(side, -1)),
    moved: moved.sort((a, b) => size(b) - size(a) || compareText(a.word, b.word)).slice(0, WORDS_LISTED),
    chapters: chapters.length,
    gated: chapters.filter(({ isGated }) => isGated).length,
  };
}

function klDivergence(a: Counts, b: Counts): number {
  const words = [...new Set([...a.keys(), ...b.keys()])];
  const [p, q] = [a, b].map((counts) => {
    const all = sumOf(counts.values(), Number) + SMOOTHING * words.length;
    return words.map((word) => ((counts.get(word) ?? 0) + SMOOTHING) / all);
  });
  return sumOf(p.keys(), (at) => p[at] * Math.log(p[at] / q[at]));
}
