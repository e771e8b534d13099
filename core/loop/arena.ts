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

/** One reader, whom every agent meets afresh with the same offers and the same random draws. */
export class Match {
  readonly start: Start;
  readonly seat: Seat;
  #deal: ChapterFacts[][] | undefined;

  constructor(
    readonly arena: Arena,
    readonly number: number,
  ) {
    this.seat = choosingSeat(arena.readers, number, arena.novels);
    const { novel_id, language } = this.seat.novel;
    const reader_id = arena.readers.nameOf(number);
    this.start = { reader_id, novel_id, language, turns: this.seat.turns, population: arena.population };
  }

  task(): Choosing {
    this.#deal ??= dealChapters(this.seat);
    return new Choosing(this.seat, this.#deal);
  }

  /** Another person, who is given the same novel. */
  stranger(): Seat {
    return choosingSeat(this.arena.strangers, this.number, [this.seat.novel]);
  }
}
