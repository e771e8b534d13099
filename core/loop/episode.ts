// The closed loop: an agent answers, a reader reads, and the agent is shown the feedback.
import type { Candidate, Offer } from "../../schemas/agent-protocol.ts";
import type { ObservedEvent } from "../../schemas/feedback.ts";
import type { ChapterFacts } from "../../schemas/novels.ts";
import type { Agent } from "../agents/agent.ts";
import { type Awaitable, after } from "../awaitable.ts";
import type { Reader, ShownChapter, Turn } from "../readers/reader.ts";

/** What an agent is asked on each turn, and how its answer becomes a chapter. */
export type Task<A, Chapter = ChapterFacts> = {
  turns: number;
  /** None, where the agent writes. */
  candidates(turn: number): Candidate[];
  /** The chapter that an answer names or holds. From here on it counts as read. */
  take(answer: A, turn: number): ShownChapter<Chapter>;
};

/** One reader at one task. Making it is Gymnasium's `reset`. */
export class Episode<A, T extends Turn = Turn, Chapter = ChapterFacts> {
  readonly answers: A[] = [];
  readonly shown: ShownChapter<Chapter>[] = [];
  readonly turns: T[] = [];
  /** Undefined once the turns are used up, or the reader has left or has yet to answer. */
  offer: Offer | undefined;

  /** `beforeReading` is for a scorer that asks the reader's hidden state about a chapter. */
  constructor(
    readonly task: Task<A, Chapter>,
    readonly reader: Reader<T, Chapter>,
    readonly beforeReading?: (shown: ShownChapter<Chapter>, answer: A, offer: Offer) => void,
  ) {
    this.offer = this.#offerOn(1);
  }

  step(answer: A): Awaitable<ObservedEvent | undefined> {
    const { offer } = this;
    if (!offer) throw new Error("the episode has no offer to answer");
    const shown = this.task.take(answer, offer.turn);
    this.beforeReading?.(shown, answer, offer);
    this.answers.push(answer);
    this.shown.push(shown);
    this.offer = undefined;
    return after(this.reader.read(shown), (turn) => {
      if (!turn) return undefined;
      this.turns.push(turn);
      if (turn.observed.observed_feedback.implicit.continue_next) this.offer = this.#offerOn(offer.turn + 1);
      return turn.observed;
    });
  }

  #offerOn(turn: number): Offer | undefined {
    return turn > this.task.turns ? undefined : { turn, candidates: this.task.candidates(turn) };
  }
}

/** Plays to the end. It gives a promise only if the agent or the reader does. */
export function play<A, T extends Turn, C>(episode: Episode<A, T, C>, agent: Agent<A>): Awaitable<void> {
  const step = (answer: A): Awaitable<void> =>
    after(episode.step(answer), (event) => event && agent.observe(event));
  while (episode.offer) {
    const waiting = after("write" in agent ? agent.write(episode.offer) : agent.choose(episode.offer), step);
    if (waiting instanceof Promise) return waiting.then(() => play(episode, agent));
  }
}
