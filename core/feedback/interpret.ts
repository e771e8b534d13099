import { type ExplicitFeedback, Remark, STANCES, type Stance } from "../../schemas/feedback.ts";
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

const CUES = new Map([ENGLISH, CHINESE, TRADITIONAL_CHINESE].flatMap(Object.values).flatMap(cuesOf));
/** Phrases hold no character that is special in a pattern. Sorting lets the engine share prefixes. */
const ANY_CUE = new RegExp([...CUES.keys()].sort().reverse().join("|"), "g");

export function interpret({ tags, comment }: Pick<ExplicitFeedback, "tags" | "comment">): Words {
  const words: Words = { stance: undefined, remark: undefined, soundsSarcastic: false };
  for (const cue of comment?.match(ANY_CUE) ?? []) Object.assign(words, CUES.get(cue));
  for (const tag of tags) Object.assign(words, TAGS.get(tag));
  return words;
}
