// The simulated readers whom stories are written for. Each has read a novel first, so an agent knows something of them.

import type { Language } from "../../../schemas/common.ts";
import type { ObservedEvent } from "../../../schemas/feedback.ts";
import type { LibraryNovel } from "../../../schemas/novels.ts";
import { Knowledge } from "../../agents/writing/knowledge.ts";
import { sha256 } from "../../digest.ts";
import { Failure } from "../../errors.ts";
import { Draws, streamOf } from "../../math/draws.ts";
import type { Predictor } from "../../readers/learned/predictor.ts";
import { newSession, readOn, type Session } from "../../readers/rules/session.ts";
import { type Simulation, simulationOf, type World } from "../../readers/rules/simulation.ts";
import { type Arena, arenaOf } from "../arena.ts";
import { CANDIDATES, LONG_NOVEL } from "../choosing.ts";

export type Person = { number: number; id: string; first: Session; history: ObservedEvent[] };

export class Audience {
  readonly #arena: Arena;
  readonly #simulation: Simulation;

  constructor(
    readonly world: World,
    readonly predictor?: Predictor,
  ) {
    const arena = arenaOf(world, LONG_NOVEL) ?? arenaOf(world, CANDIDATES);
    if (!arena)
      throw new Failure(
        "bad_input",
        `writing needs a novel of ${CANDIDATES} chapters or more, for its readers to read first`,
      );
    this.#arena = arena;
    this.#simulation = simulationOf(world, { population: "writing", staying: true });
  }

  prototypeOf(number: number): string {
    return this.#firstReading(number).traits.prototype;
  }

  person(number: number): Person {
    const first = this.#firstReading(number);
    const history = readOn(first);
    return { number, id: `w_${sha256(`writing:${this.world.seed}:${number}`).slice(0, 16)}`, first, history };
  }

  knowledgeOf({ history }: Person, language: Language): Knowledge {
    return new Knowledge(this.#arena.population, this.predictor, history, language);
  }

  /** A reading of what is written after a novel's first chapter. Under every condition it has the same random draws. */
  reading({ number, first }: Person, novel: LibraryNovel, chapters: number): Session {
    const stream = streamOf(this.world.seed, `writing ${novel.novel_id}`);
    return newSession({ ...this.#simulation, stream }, number, {
      novels: [novel],
      turns: () => chapters + 1,
      first,
    });
  }

  draws({ number }: Person, purpose: string): Draws {
    return new Draws(streamOf(this.world.seed, `writing ${purpose}`), number);
  }

  #firstReading(number: number): Session {
    return newSession(this.#simulation, number, { novels: this.#arena.novels });
  }
}
