import type { Calibration } from "../../../schemas/calibration.ts";
import type { Split } from "../../../schemas/common.ts";
import type { ObservedEvent } from "../../../schemas/feedback.ts";
import { AXES, type ContentFeatures, type LibraryNovel } from "../../../schemas/novels.ts";
import { levelsOf } from "../../feedback/levels.ts";
import type { Wording } from "../../feedback/phrases/wording.ts";
import { History } from "../history.ts";
import type { Action, ReaderKind, ScoredTurn, Seat, SimulatedReader, Turn } from "../reader.ts";
import { type Appraisal, appraise } from "./appraise.ts";
import { pullOf, stayChance } from "./behave.ts";
import { type Edition, editionOf } from "./edition.ts";
import { freshMind, type Mind, type Stimulus } from "./mind.ts";
import { type ModelOptions, type ReaderModel, readerModel } from "./model.ts";
import { observe } from "./observe.ts";
import { type Reaction, read } from "./read.ts";
import { type SeatOptions, type Simulation, seatOf } from "./simulation.ts";
import { drawTraits, returningTraits, type Traits } from "./traits.ts";

export type RuleTurn = Turn & { utility: number; reaction: Reaction };

/** One rule-based reader reading one novel. Bulk simulation calls `step` itself, and the closed loop calls `read`. */
export class Session implements SimulatedReader {
  readonly novel: LibraryNovel;
  readonly split: Split;
  readonly turns: number;
  readonly history: History;
  /** Hidden from agents, as is `mind`. */
  readonly traits: Traits;
  readonly mind: Mind;
  readonly #edition: Edition;
  readonly #wording: Wording;
  readonly #anyOrder: boolean;
  readonly #evenLength: number | undefined;
  #left = false;

  /** With `first`, the reader is the one who has finished that novel, and only their draws are new. */
  constructor(
    readonly model: ReaderModel,
    { novel, split, turns, draws, staying, anyOrder = false, passages }: Seat,
    first?: Session,
  ) {
    [this.novel, this.split, this.turns] = [novel, split, turns];
    this.history = new History(passages ? [passages] : [], novel);
    this.traits = first
      ? returningTraits(model, first.traits, first.mind.turn, draws, novel.language)
      : drawTraits(model, draws, novel.language, turns);
    this.mind = freshMind(model, staying);
    this.#anyOrder = anyOrder;
    this.#evenLength = passages?.length;
    this.#edition = editionOf(novel);
    this.#wording = this.#edition.phrasebook[split];
  }

  /** The reader has left, or the turns are used up. */
  get done(): boolean {
    return this.#left || this.mind.turn >= this.turns;
  }

  utilityOf(action: Action): number {
    return this.appraisalOf(action).utility;
  }

  appraisalOf(action: Action): Appraisal {
    const stimulus = this.#stimulus(action, this.history.featuresOf(action.chapter));
    return appraise(this.model, this.traits, this.mind, stimulus);
  }

  /** It does not refuse a reader who has left: calibration reads on, to see what they would have felt. */
  step(action: Action): RuleTurn {
    const features = this.history.featuresOf(action.chapter);
    const reaction = read(this.model, this.traits, this.mind, this.#stimulus(action, features));
    this.history.add(action.chapter);
    this.#left ||= !reaction.behaviour.continue_next;
    const observed = observe(
      this.#edition,
      this.#wording,
      this.traits.draws,
      this.mind.turn,
      features,
      reaction,
    );
    return { observed, utility: reaction.felt.appraisal.utility, reaction };
  }

  read(action: Action): RuleTurn & ScoredTurn {
    const { observed, utility, reaction } = this.step(action);
    const pull = pullOf(this.model, this.traits, this.mind, utility);
    return { observed, utility, reaction, stayChance: stayChance(this.model, this.mind.turn, pull) };
  }

  #stimulus({ chapter, recap = false, ask }: Action, features: ContentFeatures): Stimulus {
    const question = ask === undefined ? -1 : AXES.indexOf(ask);
    const { appeal, norm } = this.#edition;
    return {
      chapter,
      levels: levelsOf(features),
      appeal,
      norm,
      anyOrder: this.#anyOrder,
      evenLength: this.#evenLength,
      recap,
      question,
    };
  }
}

export function newSession(
  simulation: Simulation,
  reader: number,
  options: SeatOptions & { first?: Session } = {},
): Session {
  return new Session(simulation.model, seatOf(simulation, reader, options), options.first);
}

export function ruleBased(options: ModelOptions): ReaderKind {
  const models = new WeakMap<Calibration, ReaderModel>();
  return (seat) => {
    const model = models.get(seat.calibration) ?? readerModel(seat.calibration, options);
    models.set(seat.calibration, model);
    return new Session(model, seat);
  };
}

/** Reads on in the book's order, until the reader leaves or the turns are used up. */
export function readOn(session: Session): ObservedEvent[] {
  const events: ObservedEvent[] = [];
  while (!session.done) events.push(session.step(bookOrder(session)).observed);
  return events;
}

/** The data set's policy: the next chapter of the book, with no recap and no question. */
export function bookOrder(session: Session): Action {
  return { chapter: session.novel.chapters[session.mind.turn] };
}
