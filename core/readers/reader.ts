// What the loop needs of a reader, whether simulated, learned or a person.
import type { Candidate } from "../../schemas/agent-protocol.ts";
import type { Calibration } from "../../schemas/calibration.ts";
import type { Split } from "../../schemas/common.ts";
import type { ExplicitFeedback, ImplicitFeedback, ObservedEvent } from "../../schemas/feedback.ts";
import type { Axis, ChapterFacts, LibraryNovel } from "../../schemas/novels.ts";
import type { Awaitable } from "../awaitable.ts";
import type { Draws } from "../math/draws.ts";

/** What an agent does on a turn: the chapter, whether a recap opens it, and a question to go with it. */
export type Action<Chapter = ChapterFacts> = { chapter: Chapter; recap?: boolean; ask?: Axis };

/** `candidate` is the chapter as an agent sees it. `text` is there if the agent wrote it. */
export type ShownChapter<Chapter = ChapterFacts> = Action<Chapter> & {
  turn: number;
  candidate: Candidate;
  text?: string;
};

/** Only `observed` may be shown to an agent. */
export type Turn = { observed: ObservedEvent };

export type Reader<T extends Turn = Turn, Chapter = ChapterFacts> = {
  /** Undefined from a person who has not answered yet. The episode stops there. */
  read(shown: ShownChapter<Chapter>): Awaitable<T | undefined>;
};

/** What a Return is made of: the chapter's worth to the reader, and the chance that they would read on. */
export type ScoredTurn = Turn & { utility: number; stayChance: number };

/** A reader with a hidden state. `utilityOf` asks what an action would be worth, and changes nothing. */
export type SimulatedReader = Reader<ScoredTurn> & { utilityOf(action: Action): number };

/** One simulated reader's novel and random draws. They are the same for every kind of reader. */
export type Seat = {
  calibration: Calibration;
  novel: LibraryNovel;
  split: Split;
  turns: number;
  draws: Draws;
  /** The reader never leaves. Weighting turns by `stayChance` gives the same mean Return, with far less variance. */
  staying: boolean;
  /** Chapters come out of order by design, so `follows` does not count. */
  anyOrder?: boolean;
  /** Passages are written for the reader, who has just met these `names`. Each tires them as if it had this `length`. */
  passages?: { names: string[]; length: number };
};

export type ReaderKind = (seat: Seat) => SimulatedReader;

/** An event in which the reader did nothing but what is given, and read on. */
export function eventOf(
  { turn, candidate }: Pick<ShownChapter, "turn" | "candidate">,
  explicit: Partial<ExplicitFeedback>,
  implicit: Partial<ImplicitFeedback> = {},
): ObservedEvent {
  const silent = { rating: null, like: false, favorite: false, tags: [], comment: null };
  const steady = {
    dwell_time_sec: 0,
    fast_swipe: false,
    reread: false,
    continue_next: true,
    scroll_depth: 1,
  };
  const observed_feedback = {
    explicit: { ...silent, prior_feedback_fulfilled: null, stated_preferences: [], ...explicit },
    implicit: { ...steady, ...implicit },
  };
  return { turn, ...candidate, paragraph_refs: [], observed_feedback };
}
