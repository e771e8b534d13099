import type { Split } from "../../../schemas/common.ts";
import type { Remark, StanceTag } from "../../../schemas/feedback.ts";

/**
 * One language's model-written phrases, each a sentence without its full stop. `{}` stands for a name from
 * the chapter, and every list has a phrase without one.
 *
 * Features cannot tell a grave chapter: Beth's death in Little Women has a sentiment of 0.85. So any phrase may
 * meet one, and none is merry or about the reader's own day.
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
  /** These are about the book, and say nothing about taste. */
  chatter: string[];
  firstChapter: string[];
  lastChapter: string[];
  /** What goes between two sentences, and between praise and a complaint. */
  between: string[];
  contrast: string[];
  endings: { plain: string[]; glad: string[]; sour: string[] };
};

/** Each split has sentences of its own, so that a model cannot pass a test by learning them by heart. */
export type Phrasebook = Record<Split, Wording>;

/** Phrases written between bars. */
export function list(phrases: string): string[] {
  return phrases.trim().split(/\s*\|\s*/);
}

/** The lists of a Wording that hold sentences. Each text has validation's phrases, then `||`, then test's. */
export type HeldOut = Record<StanceTag | Remark | "sarcasm" | Mood | Aside, string>;
type Mood = "poor" | "middling" | "good";
type Aside = "fulfilled" | "unfulfilled" | "chatter" | "firstChapter" | "lastChapter";

export function phrasebookOf(train: Wording, heldOut: HeldOut): Phrasebook {
  const [validation, test] = [0, 1].map((half): Wording => {
    const of = (name: keyof HeldOut): string[] => list(heldOut[name].split("||")[half]);
    const like = <Name extends keyof HeldOut>(names: Name[]): Record<Name, string[]> =>
      Object.fromEntries(names.map((name) => [name, of(name)])) as Record<Name, string[]>;
    return {
      ...train,
      ...like(["sarcasm", "fulfilled", "unfulfilled", "chatter", "firstChapter", "lastChapter"]),
      stances: like(Object.keys(train.stances) as StanceTag[]),
      remarks: like(Object.keys(train.remarks) as Remark[]),
      verdicts: [of("poor"), of("middling"), of("good")],
    };
  });
  return { train, validation, test };
}
