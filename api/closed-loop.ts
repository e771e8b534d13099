import * as z from "zod";
import { now } from "../core/awaitable.ts";
import { Failure } from "../core/errors.ts";
import { Match } from "../core/loop/arena.ts";
import { MOST_TURNS, WritingGame } from "../core/loop/continuing/game.ts";
import { answerIn, type Fault, type Game, placeOf, replay } from "../core/loop/game.ts";
import { LEAST_REWARD, Referee, returnsOf } from "../core/loop/referee.ts";
import { READER_MODELS, type ReaderModelName } from "../core/readers/readers.ts";
import {
  type Answer,
  type Offer,
  type Start,
  TASKS,
  type WriteAnswer,
  type WriteOffer,
  type WriteStart,
} from "../schemas/agent-protocol.ts";
import { Count, Language, Split } from "../schemas/common.ts";
import type { ObservedEvent } from "../schemas/feedback.ts";
import { type Contest, openArena, openWritingArena } from "./arena.ts";
import { checked } from "./arguments.ts";
import type { StoreOptions } from "./target.ts";

export type ClosedLoopOptions = StoreOptions & {
  /** By default, `choose`. */
  task?: "choose" | "write";
  /** Whose readers to meet. By default, those of the test split. */
  split?: Split | "all";
  /** How many. By default, as for `evaluate`. */
  readers?: number;
  /** Only readers of novels in this language. */
  language?: Language;
  /** How the readers weigh a chapter. By default, `linear`, as on the leaderboard. */
  readerModel?: ReaderModelName;
  /** For the writing task. By default, 5. */
  turns?: number;
};

/**
 * An episode's rewards add up to its `return`. They show the reader's hidden state, so only on the train split does
 * each step have its own. On the others the last step has it all.
 */
export type Step<O = Offer> = { event: ObservedEvent; reward: number } & (
  | { done: false; offer: O }
  | { done: true; return: number }
);

export type ClosedLoop = {
  readers: number;
  /** Begins an episode with a reader, numbered from 0, or with the next one. A reader always has the same luck. */
  reset(reader?: number): { start: Start; offer: Offer };
  /** Answers the last offer, and gives the reader's feedback. A refused answer uses no turn. */
  step(answer: Answer): Step;
};

export type WritingLoop = {
  readers: number;
  /** Below the reward of any passage: what a trainer may give for one that is refused. */
  leastReward: number;
  /** On the train split, the reader can first read `after` of the author's own passages. They earn no reward. */
  reset(
    reader?: number,
    options?: { after?: number },
  ): { start: WriteStart; offer: WriteOffer; history: { text: string; event: ObservedEvent }[] };
  step(answer: WriteAnswer): Step<WriteOffer>;
};

export const Choice = z.object({
  task: z.enum(TASKS).default("choose"),
  split: z.enum([...Split.options, "all"]).default("test"),
  readers: z.int().positive().optional(),
  language: Language.optional(),
  readerModel: z.enum(READER_MODELS).optional(),
  turns: z.int().positive().max(MOST_TURNS).optional(),
});
type Chosen = StoreOptions & z.infer<typeof Choice>;

/** A release's simulated readers as an environment: the episodes that `evaluate` plays, a step at a time. */
export function closedLoop(
  reference: string,
  options: ClosedLoopOptions & { task: "write" },
): Promise<WritingLoop>;
export function closedLoop(
  reference: string,
  options?: ClosedLoopOptions & { task?: "choose" },
): Promise<ClosedLoop>;
export function closedLoop(reference: string, options: ClosedLoopOptions): Promise<ClosedLoop | WritingLoop>;
export async function closedLoop(
  reference: string,
  options: ClosedLoopOptions = {},
): Promise<ClosedLoop | WritingLoop> {
  const loop = await uncopiedLoop(reference, options);
  const copying: AnyLoop = {
    ...loop,
    reset: (reader, given) => structuredClone(loop.reset(reader, given)),
    step: (answer) => structuredClone(loop.step(answer)),
  };
  return copying as ClosedLoop | WritingLoop;
}

/** The loop of either task. */
export type AnyLoop = {
  readers: number;
  leastReward?: number;
  reset(reader?: number, options?: { after?: number }): object;
  step(answer: unknown): { done: boolean };
};

/** The simulation goes on using what this hands out, so it must not be changed. Copying is half of a step's time. */
export function uncopiedLoop(reference: string, options: ClosedLoopOptions): Promise<AnyLoop> {
  const chosen = { ...options, ...checked(Choice, options) };
  return chosen.task === "write" ? writingLoop(reference, chosen) : choosingLoop(reference, chosen);
}

async function choosingLoop(reference: string, options: Chosen): Promise<ClosedLoop> {
  const contest = await openArena(reference, options);
  const table = new Table<Answer, Offer>(contest, options, (offer) => offer);
  return {
    readers: contest.readers.length,
    reset(reader) {
      const game = new Referee(new Match(contest.arena, table.numberOf(reader)));
      return { start: game.start, offer: table.begin(game) };
    },
    step: (answer) => table.step(answer),
  };
}

async function writingLoop(reference: string, options: Chosen): Promise<WritingLoop> {
  const contest = await openWritingArena(reference, options);
  const table = new Table<WriteAnswer, WriteOffer>(contest, options, ({ turn }) => ({ turn }));
  const After = z.object({ after: Count.lt(contest.arena.turns).default(0) });
  return {
    readers: contest.readers.length,
    leastReward: LEAST_REWARD,
    reset(reader, given = {}) {
      const { after } = checked(After, given);
      if (after > 0 && options.split !== "train")
        throw new Failure("bad_call", "`after` needs the train split");
      const game = new WritingGame(contest.arena, table.numberOf(reader));
      const read = game.story.author.slice(0, after).map((text) => ({ text }));
      const { turns } = replay(game, read).episode;
      const history = read.map(({ text }, at) => ({ text, event: turns[at].observed }));
      return { start: game.start, offer: table.begin(game), history };
    },
    step: (answer) => table.step(answer),
  };
}

/** Holds the one game that is under way. */
class Table<A, O> {
  readonly #readers: number[];
  readonly #Reader: z.ZodType<{ reader: number }>;
  #next = 0;
  #game: Game<A> | undefined;
  /** In thousandths: the Return when the game was begun, and when a reward was last given. */
  #atStart = 0;
  #paid = 0;

  constructor(
    { readers, note }: Contest,
    readonly options: Chosen,
    readonly shown: (offer: Offer) => O,
  ) {
    if (note) process.emitWarning(note);
    this.#readers = readers;
    this.#Reader = z.object({ reader: Count.lt(readers.length) });
  }

  numberOf(reader = this.#next): number {
    checked(this.#Reader, { reader });
    this.#next = (reader + 1) % this.#readers.length;
    return this.#readers[reader];
  }

  begin(game: Game<A>): O {
    this.#game = game;
    this.#atStart = returnsOf(game.episode.turns).return;
    this.#paid = this.#atStart;
    return this.shown(game.episode.offer as Offer);
  }

  step(given: unknown): Step<O> {
    const game = this.#game;
    if (!game?.episode.offer)
      throw new Failure("bad_call", "no episode is under way", { hint: "Call reset() first." });
    const refuse = ({ what, hint }: Fault): Failure =>
      new Failure("bad_call", `the agent ${what}, ${placeOf(game)}`, { hint });
    const event = now(game.episode.step(answerIn(game, given, refuse))) as ObservedEvent;
    const { offer, turns } = game.episode;
    const earned = offer && this.options.split !== "train" ? this.#paid : returnsOf(turns).return;
    const reward = (earned - this.#paid) / 1000;
    this.#paid = earned;
    return offer
      ? { event, reward, done: false, offer: this.shown(offer) }
      : { event, reward, done: true, return: (earned - this.#atStart) / 1000 };
  }
}
