import type { Population, Start } from "../../schemas/agent-protocol.ts";
import type { ChapterFacts, LibraryNovel } from "../../schemas/novels.ts";
import { sha256 } from "../digest.ts";
import type { ReaderKind, Seat } from "../readers/reader.ts";
import { ruleBased } from "../readers/rules/session.ts";
import { type Simulation, simulationOf, type World } from "../readers/rules/simulation.ts";
import { Choosing, choosingSeat, dealChapters } from "./choosing.ts";
import { fitPopulation } from "./population.ts";

/** The leaderboard's readers. */
export const LINEAR = ruleBased({});

/** One kind of reader and the novels that they are given. None of these readers is in a release's tables. */
export type Arena = {
  kind: ReaderKind;
  readers: Simulation;
  strangers: Simulation;
  novels: LibraryNovel[];
  population: Population;
};

/** Undefined if no novel has `minChapters`. */
export function arenaOf(world: World, minChapters: number, kind = LINEAR): Arena | undefined {
  const novels = world.novels.filter(({ chapters }) => chapters.length >= minChapters);
  if (novels.length === 0) return undefined;
  const people = (population: string, staying: boolean): Simulation => ({
    ...simulationOf(world, { population, staying }),
    nameOf: (reader) => `r_${sha256(`closed loop:${world.seed}:${reader}`).slice(0, 16)}`,
  });
  return {
    kind,
    readers: people("closed loop", true),
    strangers: people("closed loop strangers", true),
    novels,
    population: fitPopulation(kind, people("closed loop pilot", false), novels),
  };
}

/** Readers come in pairs: 0 and 1, 2 and 3. These are the pairs among `readers`, and any reader who is there alone. */
export function inPairs(readers: number[]): number[][] {
  const pairs = new Map<number, number[]>();
  for (const reader of readers) pairs.set(reader >> 1, [...(pairs.get(reader >> 1) ?? []), reader]);
  return [...pairs.values()];
}

/**
 * One reader, whom every agent meets afresh with the same offers and the same random draws. The two readers of a pair
 * have the same novel and the same deal of chapters, so that only their feedback can set their sequences apart.
 */
export class Match {
  readonly start: Start;
  readonly seat: Seat;
  readonly #dealer: Seat;
  #deal: ChapterFacts[][] | undefined;

  constructor(
    readonly arena: Arena,
    readonly number: number,
  ) {
    this.#dealer = choosingSeat(arena.readers, number - (number % 2), arena.novels);
    this.seat = choosingSeat(arena.readers, number, [this.#dealer.novel], this.#dealer.split);
    const { novel_id, language } = this.seat.novel;
    const reader_id = arena.readers.nameOf(number);
    this.start = { reader_id, novel_id, language, turns: this.seat.turns, population: arena.population };
  }

  task(): Choosing {
    this.#deal ??= dealChapters(this.#dealer);
    return new Choosing(this.seat, this.#deal);
  }

  /** Another person, who is given the same novel. */
  stranger(): Seat {
    return choosingSeat(this.arena.strangers, this.number, [this.seat.novel]);
  }
}
