import type { Population, Start } from "../../schemas/agent-protocol.ts";
import type { Split } from "../../schemas/common.ts";
import type { ChapterFacts, LibraryNovel } from "../../schemas/novels.ts";
import { sha256 } from "../digest.ts";
import type { ModelOptions } from "../readers/rules/forms.ts";
import type { ReaderModel } from "../readers/rules/model.ts";
import type { Session } from "../readers/rules/session.ts";
import { type Simulation, simulationOf, type World } from "../readers/rules/simulation.ts";
import { dealChapters, Episode, newSession, staying } from "./episode.ts";
import { fitPopulation } from "./population.ts";

/** One kind of reader and the novels that they are given. None of these readers is in a release's tables. */
export type Arena = {
  /** The readers as they really are, leaving included. */
  model: ReaderModel;
  readers: Simulation;
  strangers: Simulation;
  novels: LibraryNovel[];
  population: Population;
};

/** Undefined if no novel has `minChapters`. */
export function arenaOf(world: World, minChapters: number, model: ModelOptions = {}): Arena | undefined {
  const novels = world.novels.filter(({ chapters }) => chapters.length >= minChapters);
  if (novels.length === 0) return undefined;
  const nameOf = (reader: number): string =>
    `r_${sha256(`closed loop:${world.seed}:${reader}`).slice(0, 16)}`;
  const people = (population: string): Simulation => ({
    ...simulationOf(world, { ...model, population }),
    nameOf,
  });
  return {
    model: people("closed loop").model,
    readers: staying(people("closed loop")),
    strangers: staying(people("closed loop strangers")),
    novels,
    population: fitPopulation(people("closed loop pilot"), novels),
  };
}

/** One reader, whom every agent meets afresh with the same offers and the same luck. */
export class Match {
  readonly start: Start;
  readonly split: Split;
  /** As they are before any chapter. */
  readonly session: Session;
  #deal: ChapterFacts[][] | undefined;

  constructor(
    readonly arena: Arena,
    readonly number: number,
  ) {
    this.session = newSession(arena.readers, number, arena.novels);
    const { novel_id, language } = this.session.novel;
    const reader_id = arena.readers.nameOf(number);
    this.start = { reader_id, novel_id, language, turns: this.session.turns, population: arena.population };
    this.split = this.session.split;
  }

  episode(): Episode {
    this.#deal ??= dealChapters(this.session);
    return new Episode(newSession(this.arena.readers, this.number, this.arena.novels), this.#deal);
  }

  /** Another person, who is given the same novel. */
  stranger(): Session {
    return newSession(this.arena.strangers, this.number, [this.session.novel]);
  }
}
