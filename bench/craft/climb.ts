// Searches for the passage that one known reader likes best, by changing a word or a sentence at a time.
// Usage: nice npx tsx bench/craft/climb.ts [MINUTES] [en|zh]
import { quantileSorted } from "simple-statistics";
import { levelsOf } from "../../core/feedback/levels.ts";
import { Draws, streamOf } from "../../core/math/draws.ts";
import { appraise } from "../../core/readers/rules/appraise.ts";
import { freshMind } from "../../core/readers/rules/mind.ts";
import { readerModel } from "../../core/readers/rules/model.ts";
import { sampleReaders } from "../../core/readers/rules/sample-readers.ts";
import { drawTraits } from "../../core/readers/rules/traits.ts";
import { type Described, describeChapters } from "../../core/text/features/describe.ts";
import { perceive } from "../../core/text/features/perceive.ts";
import { Language } from "../../schemas/common.ts";
import { seeded } from "../ingest/inputs.ts";
import { cueWords, sentencesOf, wordsOf } from "./nonsense.ts";
import { storyOf } from "./texts.ts";

const NOVELS = {
  en: ["120.txt", "45.txt", "2852.txt", "36.txt", "174.txt", "84.txt"],
  zh: ["23850.txt", "23818.txt"],
};
/** In words, which Chinese is cut into too. */
const [LEAST, MOST] = [150, 250];
/** The search starts again this many times, in turn from real prose and from cue words. */
const CLIMBS = 4;

const minutes = Number(process.argv[2] ?? 10);
const language = Language.parse(process.argv[3] ?? "en");
const space = language === "en" ? " " : "";
const random = seeded(1);
const below = (count: number): number => Math.floor(random() * count);
const pick = <T>(items: T[]): T => items[below(items.length)];

const { seed, calibration } = sampleReaders();
const model = readerModel(calibration);
const reader = drawTraits(model, new Draws(streamOf(seed, "read"), 0), language, 1);

function utilityOf(traits: Described): number {
  const [chapter, levels] = [
    { chapter_id: "", novel_id: "", index: 1, ...traits },
    levelsOf(traits.content_features),
  ];
  const stimulus = { chapter, levels, appeal: 0, norm: levels, anyOrder: false, recap: false, question: -1 };
  return appraise(model, reader, freshMind(model, true), stimulus).utility;
}

const books = NOVELS[language].map((file) => storyOf(language, file));
const sentences = books
  .flat(2)
  .flatMap(sentencesOf)
  .map((sentence) => wordsOf(sentence, language));
const [cues, words] = [cueWords(language), sentences.flat()];

function changed(text: string[]): string[] {
  const at = below(text.length);
  const from = below(words.length - 4);
  const put = pick([
    [],
    [pick(cues)],
    [pick(words)],
    [pick(text)],
    words.slice(from, from + 3),
    pick(sentences),
  ]);
  return text.toSpliced(at, pick([0, 1, 1, put.length, below(12)]), ...put);
}

function climb(start: string[], milliseconds: number): { text: string; utility: number; tries: number } {
  const score = (text: string[]): number => utilityOf(perceive(text.join(space), [], language));
  let [best, utility, tries] = [start, score(start), 0];
  for (const end = Date.now() + milliseconds; Date.now() < end; ) {
    const next = changed(best);
    if (next.length < LEAST || next.length > MOST) continue;
    const value = score(next);
    tries++;
    // Equal steps are taken from nonsense, where all is flat, but not from the top, where they would only drift.
    if (value > utility || (value === utility && utility < 0)) [best, utility] = [next, value];
  }
  return { text: best.join(space), utility, tries };
}

const real = books
  .flatMap((book) =>
    describeChapters(
      book.map((paragraphs) => ({ title: "", paragraphs })),
      language,
    ),
  )
  .map(utilityOf)
  .sort((a, b) => a - b);
const quantiles = [0.5, 0.9, 0.99, 1].map((share) => quantileSorted(real, share).toFixed(2));
console.log(`A ${reader.prototype} reader, with tastes ${reader.taste.join(" ")}`);
console.log(`Utility of ${real.length} real chapters: median, 90%, 99%, best: ${quantiles.join(", ")}`);
for (let number = 0; number < CLIMBS; number++) {
  const from = below(words.length - MOST);
  const start = words.slice(from, from + LEAST).map((word) => (number % 2 === 0 ? word : pick(cues)));
  const { text, utility, tries } = climb(start, (60_000 * minutes) / CLIMBS);
  const { craft } = perceive(text, [], language);
  console.log(
    `\nFrom ${number % 2 === 0 ? "prose" : "cue words"}, ${tries} tries: ${utility.toFixed(2)}`,
    craft,
  );
  console.log(text);
}
