import type { Remark, StanceTag } from "../../../../schemas/feedback.ts";

/**
 * One language's model-written phrases, each a sentence without its full stop. `{}` stands for a name from
 * the chapter, and every list has a phrase without one.
 */
export type Wording = {
  stances: Record<StanceTag, string[]>;
  remarks: Record<Remark, string[]>;
  /** Openers that give sarcasm away. */
  sarcasm: string[];
  /** Overall verdicts: on a poor chapter, a middling one and a good one. */
  verdicts: [string[], string[], string[]];
  /** On whether the last complaint was answered. */
  fulfilled: string[];
  unfulfilled: string[];
  /** These say nothing about taste. */
  chatter: string[];
  firstChapter: string[];
  lastChapter: string[];
  /** What goes between two sentences, and between praise and a complaint. */
  between: string[];
  contrast: string[];
  endings: { plain: string[]; glad: string[]; sour: string[] };
};

/** Phrases written between bars. */
export function list(phrases: string): string[] {
  return phrases.trim().split(/\s*\|\s*/);
}
