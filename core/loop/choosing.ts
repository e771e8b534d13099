// The choosing task: each chapter is picked from four that are offered.
import type { Answer, Candidate } from "../../schemas/agent-protocol.ts";
import type { Split } from "../../schemas/common.ts";
import type { ChapterFacts, LibraryNovel } from "../../schemas/novels.ts";
import { Channel } from "../math/draws.ts";
import { History } from "../readers/history.ts";
import type { Seat, ShownChapter, SimulatedReader } from "../readers/reader.ts";
import { type Simulation, seatOf } from "../readers/rules/simulation.ts";
import type { Task } from "./episode.ts";

export const CANDIDATES = 4;
const MAX_TURNS = 30;

/** A novel of this many chapters gives every turn. */
export const LONG_NOVEL = MAX_TURNS + CANDIDATES - 1;

/** `novels` must have CANDIDATES chapters or more. */
export function choosingSeat(
  simulation: Simulation,
  reader: number,
  novels: readonly LibraryNovel[],
  split?: Split,
): Seat {
  const turns = ({ chapters }: LibraryNovel): number => Math.min(MAX_TURNS, chapters.length - CANDIDATES + 1);
  return seatOf(simulation, reader, { split, novels, turns, anyOrder: true });
}

/**
 * For each turn, the start of a shuffle of the chapters. An agent is offered the first four that it has not had
 * read, so agents with different pasts still get the same offers as far as they can.
 */
export function dealChapters({ novel, draws, turns }: Seat): ChapterFacts[][] {
  const deck = [...novel.chapters];
  return Array.from({ length: turns }, (_, read) => {
    for (let i = 0; i < read + CANDIDATES; i++) {
      const other = i + draws.below(deck.length - i, read + 1, Channel.policy, i);
      [deck[i], deck[other]] = [deck[other], deck[i]];
    }
    return deck.slice(0, read + CANDIDATES);
  });
}

export class Choosing implements Task<Answer> {
  readonly turns: number;
  /** This turn's chapters, in the order of the offer. */
  offered: ChapterFacts[] = [];
  #candidates: Candidate[] = [];
  readonly #history: History;
  readonly #read = new Set<ChapterFacts>();

  constructor(
    seat: Seat,
    readonly deal = dealChapters(seat),
  ) {
    this.turns = seat.turns;
    this.#history = new History([], seat.novel);
  }

  candidates(turn: number): Candidate[] {
    this.offered = [];
    for (const chapter of this.deal[turn - 1]) {
      if (!this.#read.has(chapter) && this.offered.push(chapter) === CANDIDATES) break;
    }
    this.#candidates = this.offered.map((chapter) => this.#history.candidateOf(chapter));
    return this.#candidates;
  }

  take({ chapter_id, recap, ask }: Answer, turn: number): ShownChapter {
    const at = this.offered.findIndex((offered) => offered.chapter_id === chapter_id);
    const chapter = this.offered[at];
    if (!chapter) throw new Error(`${chapter_id} was not offered`);
    this.#read.add(chapter);
    this.#history.add(chapter);
    return { turn, chapter, candidate: this.#candidates[at], recap: recap ?? false, ask: ask ?? undefined };
  }

  /** The oracle's answer: what is best for the reader on this turn. It looks no further, so it is no upper bound. */
  best(reader: SimulatedReader): { chapter_id: string; recap: boolean; utility: number } {
    let best = { chapter_id: "", recap: false, utility: Number.NEGATIVE_INFINITY };
    for (const chapter of this.offered) {
      for (const recap of [false, true]) {
        const utility = reader.utilityOf({ chapter, recap });
        if (utility > best.utility) best = { chapter_id: chapter.chapter_id, recap, utility };
      }
    }
    return best;
  }
}
