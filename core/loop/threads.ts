// What the planner expects of plot threads. It cannot know which hooks caught the reader, or how long they will wait.
import type { Candidate } from "../../schemas/agent-protocol.ts";
import { pays, type Thread } from "../feedback/threads.ts";
import type { ReaderParameters } from "../readers/rules/parameters.ts";
import { CANDIDATES } from "./choosing.ts";

/** The turns that lost trust is counted for, and how far apart an offer's candidates lie in all else. Tuned as in planner.ts. */
const TRUST_LASTS = 5;
const SPREAD = 0.15;

/** `stake` is the hook's strength, times the chance that it caught the reader. */
type OpenThread = Thread & { turn: number; stake: number };

/** In utility: what a chapter pays or lets fall due, and the outlook for the threads that it leaves open and that it opens. */
type ThreadValue = { now: number; later: number; opened: number };

export class Threads {
  #open: OpenThread[] = [];
  /** By a thread's age in turns: the share of readers who still wait for it. */
  readonly #waiting: number[];

  /** `share` is the part of the unread chapters that would pay a thread. */
  constructor(
    readonly p: ReaderParameters,
    readonly turns: number,
    readonly share: (thread: Thread) => number,
  ) {
    const span = p.longest_wait - p.shortest_wait;
    this.#waiting = Array.from({ length: p.longest_wait + 1 }, (_, age) =>
      Math.min(1, (p.longest_wait + 0.5 - age) / span),
    );
  }

  values(candidates: Candidate[], turn: number, attention: number): ThreadValue[] {
    const outlooks = this.#open.map((thread) => this.#outlook(thread, turn));
    return candidates.map((candidate) => {
      let [paid, broken, later] = [0, 0, 0];
      for (const [at, thread] of this.#open.entries()) {
        const age = turn - thread.turn;
        if (pays(thread, candidate.chapter_index, candidate.names)) {
          paid = Math.max(paid, thread.stake * this.#waiting[age]);
          continue;
        }
        broken += thread.stake * this.#givesUp(age);
        later += outlooks[at];
      }
      const opened = this.#openedBy(candidate, turn, attention);
      return {
        now: this.p.payoff_weight * paid - this.p.broken_weight * broken,
        later: later - this.#lostTrust(turn) * broken,
        opened: opened ? this.#outlook(opened, turn) : 0,
      };
    });
  }

  read(chapter: Candidate, turn: number, attention: number): void {
    this.#open = this.#open.filter(
      (thread) =>
        turn + 1 - thread.turn < this.#waiting.length && !pays(thread, chapter.chapter_index, chapter.names),
    );
    const opened = this.#openedBy(chapter, turn, attention);
    if (opened) this.#open.push(opened);
  }

  #openedBy({ hook, chapter_index }: Candidate, turn: number, attention: number): OpenThread | undefined {
    if (hook.kind === "none") return;
    const stake = hook.strength * Math.min(1, this.p.hook_pull * hook.strength * attention);
    return { name: hook.thread, from: chapter_index, turn, stake };
  }

  #givesUp(age: number): number {
    return this.#waiting[age] - (this.#waiting[age + 1] ?? 0);
  }

  /** The utility that a broken hook of full strength costs on later turns. */
  #lostTrust(turn: number): number {
    return this.p.trust_per_broken * this.p.trust_weight * Math.min(TRUST_LASTS, this.turns - turn);
  }

  /** What a thread is worth if it is still open after `turn`, worked back from the last turn that could pay it. */
  #outlook(thread: OpenThread, turn: number): number {
    const share = this.share(thread);
    let worth = 0;
    for (let later = Math.min(this.turns, thread.turn + this.#waiting.length - 1); later > turn; later--) {
      const age = later - thread.turn;
      worth -= thread.stake * this.#givesUp(age) * (this.p.broken_weight + this.#lostTrust(later));
      worth += gainFromOffer(share, thread.stake * this.#waiting[age] * this.p.payoff_weight - worth);
    }
    return worth;
  }
}

/** How much better the best of an offer is, on average, if each candidate has a `bonus` with that `chance`. */
function gainFromOffer(chance: number, bonus: number): number {
  if (chance === 0) return 0;
  const odds = Math.exp(bonus / SPREAD) - 1;
  // The chances that no candidate so far has the bonus, that one has, and so on.
  const having = [1];
  for (let seen = 1; seen <= CANDIDATES; seen++) {
    for (let some = seen; some >= 0; some--)
      having[some] =
        (some < seen ? having[some] * (1 - chance) : 0) + (some > 0 ? having[some - 1] * chance : 0);
  }
  let gain = 0;
  for (let some = 1; some <= CANDIDATES; some++)
    gain += having[some] * Math.log(1 + (odds * some) / CANDIDATES);
  return SPREAD * gain;
}
