// The closed loop: a session in which each chapter is picked from four that are offered.
import type { Answer, Candidate, Offer } from "../../schemas/agent-protocol.ts";
import type { ChapterFacts, ContentFeatures, LibraryNovel } from "../../schemas/novels.ts";
import { Channel } from "../math/draws.ts";
import { logistic } from "../math/numbers.ts";
import { pullOf } from "../readers/rules/behave.ts";
import { type Action, Session, type Turn } from "../readers/rules/session.ts";
import type { Simulation } from "../readers/rules/simulation.ts";

export const CANDIDATES = 4;
const MAX_TURNS = 30;

/** A novel of this many chapters gives every turn. */
export const LONG_NOVEL = MAX_TURNS + CANDIDATES - 1;

function turnsOf({ chapters }: LibraryNovel): number {
  return Math.min(MAX_TURNS, chapters.length - CANDIDATES + 1);
}

/** The same reader, with the same luck, each time it is called. `novels` must have CANDIDATES chapters or more. */
export function newSession(simulation: Simulation, traits: number, novels: readonly LibraryNovel[]): Session {
  return new Session(simulation, traits, { novels, turns: turnsOf });
}

/**
 * The same readers, but none ever leaves. Weighting each turn by `stayChance` gives the expected Return of readers
 * who do, without the luck of a coin that would otherwise be most of an estimate's variance.
 */
export function staying(simulation: Simulation): Simulation {
  const always = { first_stay_logit: Number.POSITIVE_INFINITY, later_stay_logit: Number.POSITIVE_INFINITY };
  return {
    ...simulation,
    model: { ...simulation.model, parameters: { ...simulation.model.parameters, ...always } },
  };
}

/** The chance that a reader of `model` would go on, after the turn that `session` has just played. */
export function stayChance(model: Simulation["model"], { traits, mind }: Session, utility: number): number {
  const { first_stay_logit, later_stay_logit } = model.parameters;
  return logistic(
    (mind.turn === 1 ? first_stay_logit : later_stay_logit) + pullOf(model, traits, mind, utility),
  );
}

/**
 * For each turn, the start of a shuffle of the chapters. An agent is offered the first four that it has not had
 * read, so agents with different pasts still get the same offers as far as they can.
 */
export function dealChapters({ novel, traits, turns }: Session): ChapterFacts[][] {
  const deck = [...novel.chapters];
  return Array.from({ length: turns }, (_, read) => {
    for (let i = 0; i < read + CANDIDATES; i++) {
      const other = i + traits.draws.below(deck.length - i, read + 1, Channel.policy, i);
      [deck[i], deck[other]] = [deck[other], deck[i]];
    }
    return deck.slice(0, read + CANDIDATES);
  });
}

export class Episode {
  readonly #read = new Set<ChapterFacts>();
  /** This turn's chapters, in the order of the offer. */
  offered: ChapterFacts[] = [];

  constructor(
    readonly session: Session,
    readonly deal: ChapterFacts[][],
  ) {}

  offer(): Offer {
    const turn = this.#read.size + 1;
    this.offered = [];
    for (const chapter of this.deal[turn - 1]) {
      if (!this.#read.has(chapter) && this.offered.push(chapter) === CANDIDATES) break;
    }
    return {
      turn,
      candidates: this.offered.map((chapter) => candidateWith(chapter, this.session.featuresOf(chapter))),
    };
  }

  actionOf({ chapter_id, recap, ask }: Answer): Action {
    const chapter = this.offered.find((offered) => offered.chapter_id === chapter_id);
    if (!chapter) throw new Error(`${chapter_id} was not offered`);
    return { chapter, recap: recap ?? false, ask: ask ?? undefined };
  }

  play(action: Action): Turn {
    this.#read.add(action.chapter);
    return this.session.step(action);
  }
}

export function candidateWith(chapter: ChapterFacts, content_features: ContentFeatures): Candidate {
  const { chapter_id, index, length, scene_class, hook, names } = chapter;
  return { chapter_id, chapter_index: index, length, scene_class, content_features, hook, names };
}
