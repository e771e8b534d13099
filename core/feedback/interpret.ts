import { type ExplicitFeedback, Remark, STANCES, type Stance, type Tag } from "../../schemas/feedback.ts";
import { CHINESE } from "./phrases/chinese.ts";
import { ENGLISH } from "./phrases/english.ts";
import { TRADITIONAL_CHINESE } from "./phrases/traditional.ts";
import type { Wording } from "./phrases/wording.ts";

/** What a turn's tags and comment say, taken at their word. */
export type Words = { stance?: Stance; remark?: Remark; soundsSarcastic?: boolean };

const TAGS = new Map<string, Words>([
  ...STANCES.map((stance): [string, Words] => [stance.tag, { stance }]),
  ...Remark.options.map((remark): [string, Words] => [remark, { remark }]),
]);

/** A phrase is known by its longest stretch without a name. */
function cuesOf(wording: Wording): [string, Words][] {
  const cues = (phrases: string[], words: Words): [string, Words][] =>
    phrases.map((phrase) => [phrase.split("{}").reduce((a, b) => (b.length > a.length ? b : a)), words]);
  return [
    ...STANCES.flatMap((stance) => cues(wording.stances[stance.tag], { stance })),
    ...Remark.options.flatMap((remark) => cues(wording.remarks[remark], { remark })),
    ...cues(wording.sarcasm, { soundsSarcastic: true }),
  ];
}

/** `comment_tag` is what a model took a person's comment to mean. */
type Interpreter = (
  feedback: Pick<ExplicitFeedback, "tags" | "comment"> & { comment_tag?: Tag | null },
) => Words;

function knowing(wordings: Wording[]): Interpreter {
  const cues = new Map(wordings.flatMap(cuesOf));
  // Phrases hold no character that is special in a pattern. Sorting lets the engine share prefixes.
  const anyCue = new RegExp([...cues.keys()].sort().reverse().join("|"), "g");
  return ({ tags, comment, comment_tag }) => {
    const words: Words = { stance: undefined, remark: undefined, soundsSarcastic: false };
    for (const cue of comment?.match(anyCue) ?? []) Object.assign(words, cues.get(cue));
    if (comment_tag) Object.assign(words, TAGS.get(comment_tag));
    for (const tag of tags) Object.assign(words, TAGS.get(tag));
    return words;
  };
}

const BOOKS = [ENGLISH, CHINESE, TRADITIONAL_CHINESE];

/** Knows train's phrases alone, as a model that learned from a release does. For whatever is scored. */
export const interpret = knowing(BOOKS.map(({ train }) => train));

/** Knows the held-out phrases too. Only for gold, and the check of gold. */
export const interpretAnySplit = knowing(BOOKS.flatMap(Object.values));
