// The simulated readers whom stories are written for. Each has read a novel first, so an agent knows something of them.
import type { Population, Rule } from "../../../schemas/agent-protocol.ts";
import type { ObservedEvent } from "../../../schemas/feedback.ts";
import { AXES, type LibraryNovel, SceneClass } from "../../../schemas/novels.ts";
import { evidenceIn } from "../../agents/evidence.ts";
import { Memory } from "../../agents/memory.ts";
import { sha256 } from "../../digest.ts";
import { Failure } from "../../errors.ts";
import { levelsOf } from "../../feedback/levels.ts";
import { Draws, streamOf } from "../../math/draws.ts";
import { dot, sumOf, tenThousandths } from "../../math/numbers.ts";
import type { Chapter } from "../../readers/learned/chapter-inputs.ts";
import { Follower, type Predictor } from "../../readers/learned/predictor.ts";
import { bookOrder, Session } from "../../readers/rules/session.ts";
import { type Simulation, simulationOf, type World } from "../../readers/rules/simulation.ts";
import { type Arena, arenaOf } from "../arena.ts";
import { CANDIDATES, LONG_NOVEL, staying } from "../episode.ts";

const MAX_RULES = 5;

/** What an agent has learned of one reader, from observations alone. It holds no word of theirs. */
export class Knowledge {
  readonly #memory: Memory;
  readonly #follower: Follower | undefined;

  constructor(
    readonly population: Population,
    predictor: Predictor | undefined,
  ) {
    this.#memory = new Memory(population, true, true);
    this.#follower = predictor && new Follower(predictor, "en");
  }

  observe(event: ObservedEvent): void {
    this.#memory.observe(evidenceIn(event, this.population));
    this.#follower?.observe(event);
  }

  /** The strongest, in the order of the axes. */
  rules(): Rule[] {
    const strength = ({ axis }: Rule): number =>
      Math.abs(sumOf(SceneClass.options, (scene) => this.#memory.weights(scene)[AXES.indexOf(axis)]));
    const all = this.#memory.rules();
    const strongest = all.toSorted((a, b) => strength(b) - strength(a)).slice(0, MAX_RULES);
    return all.filter((rule) => strongest.includes(rule));
  }

  reward(chapter: Chapter): number {
    const stars = this.#follower?.stars(chapter);
    return tenThousandths(
      stars
        ? dot(stars, this.population.rating_scores)
        : this.#memory.value(chapter.scene_class, levelsOf(chapter.content_features)),
    );
  }

  embedding(): number[] {
    return this.#follower?.embedding().map(tenThousandths) ?? [];
  }
}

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
    this.#simulation = staying(simulationOf(world, { population: "writing" }));
  }

  prototypeOf(number: number): string {
    return this.#firstReading(number).traits.prototype;
  }

  person(number: number): Person {
    const [first, history] = [this.#firstReading(number), [] as ObservedEvent[]];
    while (!first.done) history.push(first.step(bookOrder(first)).observed);
    return { number, id: `w_${sha256(`writing:${this.world.seed}:${number}`).slice(0, 16)}`, first, history };
  }

  knowledgeOf({ history }: Person): Knowledge {
    const knowledge = new Knowledge(this.#arena.population, this.predictor);
    for (const event of history) knowledge.observe(event);
    return knowledge;
  }

  /** A reading of what is written after a novel's first chapter. Under every condition it has the same luck. */
  reading({ number, first }: Person, novel: LibraryNovel, chapters: number): Session {
    const stream = streamOf(this.world.seed, `writing ${novel.novel_id}`);
    return new Session({ ...this.#simulation, stream }, number, {
      novels: [novel],
      turns: () => chapters + 1,
      first,
    });
  }

  draws({ number }: Person, purpose: string): Draws {
    return new Draws(streamOf(this.world.seed, `writing ${purpose}`), number);
  }

  #firstReading(number: number): Session {
    return new Session(this.#simulation, number, { novels: this.#arena.novels });
  }
}
