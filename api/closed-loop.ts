import * as z from "zod";
import { now } from "../core/awaitable.ts";
import { Failure } from "../core/errors.ts";
import { Match } from "../core/loop/arena.ts";
import { Referee } from "../core/loop/referee.ts";
import type { ReaderModelName } from "../core/readers/readers.ts";
import { READER_MODELS } from "../core/readers/readers.ts";
import { Answer, type Offer, type Start } from "../schemas/agent-protocol.ts";
import { Count, Split } from "../schemas/common.ts";
import type { ObservedEvent } from "../schemas/feedback.ts";
import { openArena } from "./arena.ts";
import { checked } from "./arguments.ts";
import type { StoreOptions } from "./target.ts";

export type ClosedLoopOptions = StoreOptions & {
  /** Whose readers to meet. By default, those of the test split. */
  split?: Split | "all";
  /** How many. By default, as for `evaluate`. */
  readers?: number;
  /** How the readers weigh a chapter. By default, `linear`, as on the leaderboard. */
  readerModel?: ReaderModelName;
};

/** `return` is the episode's Return. It rests on the reader's hidden state, so it comes only at the end. */
export type Step = { event: ObservedEvent } & (
  | { done: false; offer: Offer }
  | { done: true; return: number }
);

export type ClosedLoop = {
  readers: number;
  /** Begins an episode with a reader, numbered from 0, or with the next one. A reader always has the same luck. */
  reset(reader?: number): { start: Start; offer: Offer };
  /** Answers the last offer, and gives the reader's feedback. A refused answer uses no turn. */
  step(answer: Answer): Step;
};

const Choice = z.object({
  split: z.enum([...Split.options, "all"]).default("test"),
  readers: z.int().positive().optional(),
  readerModel: z.enum(READER_MODELS).optional(),
});

/** A release's simulated readers as an environment: the episodes that `evaluate` plays, a step at a time. */
export async function closedLoop(reference: string, options: ClosedLoopOptions = {}): Promise<ClosedLoop> {
  const { arena, readers, note } = await openArena(reference, { ...options, ...checked(Choice, options) });
  if (note) process.emitWarning(note);
  const Reader = z.object({ reader: Count.lt(readers.length) });
  let next = 0;
  let referee: Referee | undefined;
  // What is handed out is copied, because the simulation goes on using the original.
  return {
    readers: readers.length,
    reset(reader = next) {
      referee = new Referee(new Match(arena, readers[checked(Reader, { reader }).reader]));
      next = (reader + 1) % readers.length;
      return structuredClone({ start: referee.match.start, offer: referee.episode.offer as Offer });
    },
    step(given) {
      if (!referee?.episode.offer)
        throw new Failure("bad_call", "no episode is under way", { hint: "Call reset() first." });
      const { episode } = referee;
      const offered = z.enum(referee.episode.offer.candidates.map(({ chapter_id }) => chapter_id));
      const event = now(
        episode.step(checked(Answer.extend({ chapter_id: offered }), given)),
      ) as ObservedEvent;
      const { offer } = episode;
      return structuredClone(
        offer ? { event, done: false, offer } : { event, done: true, return: referee.tally().return / 1000 },
      );
    },
  };
}
