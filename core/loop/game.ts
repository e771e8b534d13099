// One episode as an outside agent meets it, in either task. `evaluate` and `closedLoop` play nothing else.
import type * as z from "zod";
import type { Start, TaskName } from "../../schemas/agent-protocol.ts";
import { now } from "../awaitable.ts";
import type { ScoredTurn } from "../readers/reader.ts";
import type { Episode } from "./episode.ts";

/** `what` completes "the agent". */
export type Fault = { what: string; hint: string };

export type Game<A> = {
  name: TaskName;
  start: Start;
  episode: Episode<A, ScoredTurn>;
  schema: z.ZodType<A> & { shape: object };
  /** What is wrong with an answer of the right form, on this turn. */
  faultOf(answer: A): Fault | undefined;
};

/** As much of a game as it takes to ask for an answer. A study's person has no scored turns. */
export type Asking<A> = Omit<Game<A>, "episode"> & { episode: { answers: readonly unknown[] } };

const EXAMPLES: Record<TaskName, string> = { choose: '{"chapter_id": "…"}', write: '{"text": "…"}' };

export function formOf(task: TaskName): string {
  return `Answer each "${task}", and nothing else, with one value such as ${EXAMPLES[task]}.`;
}

/** Where the game is, for a message. */
export function placeOf<A>({ start, episode }: Asking<A>): string {
  return `on turn ${episode.answers.length + 1} of reader ${start.reader_id}`;
}

/** `value` as the answer to this turn's offer. */
export function answerIn<A>(game: Asking<A>, value: unknown, refuse: (fault: Fault) => Error): A {
  const parsed = game.schema.safeParse(value);
  if (!parsed.success) {
    const [{ path, message }] = parsed.error.issues;
    throw refuse({
      what: `gave a bad answer (${path.join(".") || "it"}: ${message})`,
      hint: formOf(game.name),
    });
  }
  const fault = game.faultOf(parsed.data);
  if (fault) throw refuse(fault);
  return parsed.data;
}

/** Plays answers that were given before, for this reader or another. */
export function replay<G extends Pick<Game<A>, "episode">, A>(game: G, answers: readonly A[]): G {
  for (const answer of answers) now(game.episode.step(answer));
  return game;
}
