// A model rates a text on the axes that the word lists measure.
import * as z from "zod";
import type { LanguageModel } from "../../schemas/answers.ts";
import type { Axis } from "../../schemas/novels.ts";
import { askForObject } from "../agents/writing/json.ts";
import { messagesOf, quoted } from "../agents/writing/prompts.ts";
import { sentencesOf, wordsOf } from "../agents/writing/prose.ts";
import { together } from "../agents/writing/together.ts";
import { Failure } from "../errors.ts";
import { sumOf } from "../math/numbers.ts";

/** Continuity is not here: it depends on what else a reader has read. */
const SCALES = {
  pacing_speed: "1 slow summary or description, 9 one event after another",
  agency: "1 the main character waits and endures, 9 decides and acts",
  female_agency: "1 only men act, 9 women take charge",
  lore_density: "1 no history or background, 9 mostly that",
  tension: "1 calm and safe, 9 frightening",
  dialogue: "1 nobody speaks, 9 almost all speech",
  sentiment: "1 dark and sad, 9 warm and happy",
} satisfies Partial<Record<Axis, string>>;

type Rated = keyof typeof SCALES;
const RATED = Object.keys(SCALES) as Rated[];

/** Features, each from 0 to 1. */
export type Ratings = Record<Rated, number>;

/** Assumed: a point is half a deviation of real chapters. */
const POINT = 0.09;
/** A longer text is rated in parts, so that a small model's context holds each. */
const PART_WORDS = 1_000;
const ANSWER_TOKENS = 96;

const POINTS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const Points = z.object(Object.fromEntries(RATED.map((axis) => [axis, z.literal(POINTS)])));

const RATER = [
  "You rate a passage of fiction from 1 to 9 on each scale. A typical passage of a novel has 5.",
  ...RATED.map((axis) => `${axis}: ${SCALES[axis]}.`),
  "Answer with one JSON object, which has a number for each scale.",
].join("\n");

const TENSE =
  "The assassin was on the stairs. Ida could not breathe for terror. The door splintered, and his knife came at her throat.";
const CALM =
  "The garden lay warm and still all afternoon. Ida dozed in her chair, and the bees went by as they always did.";

export async function ratingsOf(model: LanguageModel, text: string): Promise<Ratings> {
  const parts = await together(partsOf(text), async ({ part, words }) => ({
    words,
    points: await askForObject(model, messagesOf(RATER, `Passage: ${quoted(part)}`), Points, ANSWER_TOKENS),
  }));
  const length = sumOf(parts, ({ words }) => words);
  const feature = (axis: Rated): number =>
    0.5 +
    (length > 0 ? (POINT * sumOf(parts, ({ words, points }) => words * (points[axis] - 5))) / length : 0);
  return Object.fromEntries(RATED.map((axis) => [axis, Math.round(1000 * feature(axis)) / 1000])) as Ratings;
}

/** A model that is too small gives every text the same ratings, and its readers would react to nothing. */
export async function assertPerceives(model: LanguageModel): Promise<void> {
  const [tense, calm] = await together([TENSE, CALM], (text) => ratingsOf(model, text));
  if (tense.tension > calm.tension) return;
  throw new Failure("model_failed", `${model.name} cannot tell a frightening passage from a calm one`, {
    hint: "Readers need a larger model, under another name, since answers may be recorded. Without one, they use the word lists.",
  });
}

/** Whole sentences, in parts of about equal length. */
function partsOf(text: string): { part: string; words: number }[] {
  const sentences = text.split("\n").flatMap(sentencesOf);
  const lengths = sentences.map((sentence) => wordsOf(sentence).length);
  const all = sumOf(lengths, Number);
  if (all === 0) return [];
  const each = all / Math.ceil(all / PART_WORDS);
  const parts: { part: string; words: number }[] = [];
  for (const [at, sentence] of sentences.entries()) {
    const last = parts.at(-1);
    if (!last || (last.words >= each && lengths[at] > 0)) parts.push({ part: sentence, words: lengths[at] });
    else Object.assign(last, { part: `${last.part} ${sentence}`, words: last.words + lengths[at] });
  }
  return parts;
}
