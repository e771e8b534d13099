// A simulated reader in a study. They answer with what its forms allow, and never stop early.

import { AXES, type LibraryNovel } from "../../../schemas/novels.ts";
import { CHECK_RATING, type Course, MenuTag, type Step, type TurnAnswer } from "../../../schemas/pilot.ts";
import { Channel } from "../../math/draws.ts";
import { NO_WORK } from "../../readers/rules/edition.ts";
import { newSession, type Session } from "../../readers/rules/session.ts";
import { type Simulation, simulationOf } from "../../readers/rules/simulation.ts";
import { tasteOf } from "../../readers/rules/traits.ts";
import { STUDY_AGENTS } from "./agents.ts";
import { choiceCount, ordersOf, stepDue, turnFromShelf } from "./flow.ts";
import type { Shelf } from "./shelf.ts";

/** Some simulated people, and the shelf's passages as the one book that they read from. */
export type Cast = { simulation: Simulation; book: LibraryNovel };

export function castOf({ world, design, novels, passages }: Shelf, population: string): Cast {
  return {
    simulation: simulationOf(world, { population: `${population} ${design.seed}`, staying: true }),
    book: { ...novels[0], work_id: NO_WORK, chapters: [...passages.values()].map(({ facts }) => facts) },
  };
}

export class Actor {
  readonly #session: Session;
  #pairs = 0;

  /** With `shuffled`, each answer is about other text than was shown. */
  constructor(
    readonly shelf: Shelf,
    { simulation, book }: Cast,
    seat: number,
    readonly shuffled = false,
  ) {
    const { agents, turns } = shelf.design;
    this.#session = newSession(simulation, seat, {
      novels: [book],
      turns: () => agents.length * turns,
      split: "train",
      anyOrder: true,
    });
  }

  /** The reader's general tastes, before any turn. */
  get tastes(): number[] {
    return AXES.map((_, axis) => tasteOf(this.#session.traits, axis, 0, undefined));
  }

  /** Each passage is felt with the noise of a rating. */
  choose(ids: string[]): "0" | "1" {
    const { traits, model } = this.#session;
    const turn = ++this.#pairs;
    const [a, b] = ids.map((id, side) => {
      const chapter = this.shelf.passages.get(id)?.facts;
      const noise = model.parameters.rating_noise_sd * traits.draws.normal(turn, Channel.audit, side);
      return noise + (chapter && !this.shuffled ? this.#session.utilityOf({ chapter }) : 0);
    });
    return a > b ? "0" : "1";
  }

  read(id: string): TurnAnswer {
    const { novel, traits, mind } = this.#session;
    const shown = novel.chapters.findIndex(({ chapter_id }) => chapter_id === id);
    const at = this.shuffled ? traits.draws.below(novel.chapters.length, mind.turn, Channel.policy) : shown;
    const { explicit, implicit } = this.#session.step({ chapter: novel.chapters[at] }).observed
      .observed_feedback;
    const tags = explicit.tags.flatMap((tag) => MenuTag.safeParse(tag).data ?? []);
    return {
      rating: explicit.rating,
      tags,
      comment: "",
      edit: "",
      stop: false,
      dwell_ms: Math.round(1000 * implicit.dwell_time_sec),
    };
  }
}

/** The author and a researcher's own agent only write, and nothing is written for simulated readers. */
export function canSimulate({ design }: Shelf): boolean {
  return design.agents.every((agent) => STUDY_AGENTS.has(agent));
}

/** The study as the simulator has it, with no server. Its readers keep no library, and read the novels' own passages. */
export function simulateStudy(given: Shelf, readers: number): Course[] {
  const design = { ...given.design, choices: choiceCount(given) };
  const shelf = { ...given, design, writing: undefined };
  const [cast, orders] = [castOf(shelf, "pilot forecast"), ordersOf(shelf.design.agents)];
  return Array.from({ length: readers }, (_, seat) => {
    const [actor, course] = [
      new Actor(shelf, cast, seat),
      { seat, order: orders[seat % orders.length], steps: [] as Step[] },
    ];
    for (let due = stepDue(shelf, course); due; due = stepDue(shelf, course)) {
      const step = due.kind === "turn due" ? turnFromShelf(shelf, course, due) : due;
      if (step.kind === "pair") step.answer = { choice: actor.choose(step.passages) };
      if (step.kind === "check") step.answer = { rating: CHECK_RATING };
      if (step.kind === "start") step.answer = { picks: [], context: [] };
      if (step.kind === "turn") step.answer = actor.read(step.chapter.chapter_id);
      if (step.kind === "review") step.answer = { action: "skip" };
      course.steps.push(step);
    }
    return course;
  });
}
