// Its numbers are the agent's guesses about readers, and are not read from the reader's model.
import type { Candidate } from "../../schemas/agent-protocol.ts";
import { pays, type Thread } from "../feedback/threads.ts";

/** The worth of paying a hook of full strength, and the cost of dropping it. */
const PAYOFF = 0.5;
const LETDOWN = 0.8;
/** The chance that a reader still waits for a thread, by the turns since it opened. */
const STILL_WAITING = [1, 1, 1, 0.8, 0.5, 0.2];
/** The share of offered chapters taken to hold a name, before any is seen; and that guess's weight in chapters. */
const USUAL_SHARE = 0.25;
const GUESS_WEIGHT = 3;
/** Of a turn's candidates, how many the agent would really be willing to take for a thread's sake. */
const USABLE_CANDIDATES = 2;

type OpenThread = Thread & { turn: number; stake: number };

/** Reads no feedback. It keeps the threads that hooks have opened, and values a chapter by those it pays and the one it would open. */
export class Planner {
  #threads: OpenThread[] = [];
  readonly #offered = new Set<string>();
  readonly #chaptersWith = new Map<string, number>();

  constructor(readonly turns: number) {}

  /** The candidates so far are a sample of the novel, from which to tell how soon a name will come round. */
  survey(candidates: Candidate[]): void {
    for (const { chapter_id, names } of candidates) {
      if (this.#offered.has(chapter_id)) continue;
      this.#offered.add(chapter_id);
      for (const name of names) this.#chaptersWith.set(name, (this.#chaptersWith.get(name) ?? 0) + 1);
    }
  }

  value({ chapter_index, names, hook }: Candidate, turn: number): number {
    let value = 0;
    for (const thread of this.#threads) {
      if (!pays(thread, chapter_index, names)) continue;
      const stake = thread.stake * STILL_WAITING[turn - thread.turn];
      value = Math.max(value, stake * (PAYOFF - this.#outlook(thread.name, turn - thread.turn, turn)));
    }
    if (hook.kind === "none") return value;
    return value + stakeOf(hook.strength) * this.#outlook(hook.thread, 0, turn);
  }

  observe({ turn, chapter_index, names, hook }: Candidate & { turn: number }): void {
    this.#threads = this.#threads.filter(
      (thread) => turn + 1 - thread.turn < STILL_WAITING.length && !pays(thread, chapter_index, names),
    );
    if (hook.kind === "none") return;
    const stake = stakeOf(hook.strength);
    this.#threads.push({ name: hook.thread, from: chapter_index, turn, stake });
  }

  /** What a thread of this age is worth if it is left open now: it is paid on a later turn, or falls due. */
  #outlook(name: string, age: number, turn: number): number {
    // The chapter that opened the thread holds the name, and cannot be read again.
    const seen = Math.max(0, (this.#chaptersWith.get(name) ?? 0) - 1);
    const share = name === "" ? 0 : (seen + USUAL_SHARE * GUESS_WEIGHT) / (this.#offered.size + GUESS_WEIGHT);
    const chance = Math.min(1, share * USABLE_CANDIDATES);
    let worth = 0;
    let open = 1;
    for (let later = age + 1; later < STILL_WAITING.length && turn + later - age <= this.turns; later++) {
      const givesUp = 1 - (STILL_WAITING[later + 1] ?? 0) / STILL_WAITING[later];
      worth += open * (chance * PAYOFF - (1 - chance) * givesUp * LETDOWN);
      open *= (1 - chance) * (1 - givesUp);
    }
    return worth;
  }
}

/** A weak hook is worth less, and is also less likely to have caught the reader. */
function stakeOf(strength: number): number {
  return strength * strength;
}
