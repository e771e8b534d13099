import type { Split } from "../../../schemas/common.ts";
import type { ObservedEvent } from "../../../schemas/feedback.ts";
import {
  AXES,
  type Axis,
  type ChapterFacts,
  type ContentFeatures,
  type LibraryNovel,
} from "../../../schemas/novels.ts";
import { levelsOf } from "../../feedback/levels.ts";
import type { Wording } from "../../feedback/phrases/wording.ts";
import { Channel, Draws, streamOf } from "../../math/draws.ts";
import { continuityRisk } from "../../text/features/continuity.ts";
import { type Appraisal, appraise } from "./appraise.ts";
import { type Edition, editionOf } from "./edition.ts";
import { freshMind, type Mind, type Stimulus } from "./mind.ts";
import { observe } from "./observe.ts";
import { type Reaction, read } from "./read.ts";
import { type Simulation, splitFor } from "./simulation.ts";
import { drawTraits, returningTraits, type Traits } from "./traits.ts";

/** What an agent does on a turn: the chapter, whether a recap opens it, and a question to go with it. */
export type Action = { chapter: ChapterFacts; recap?: boolean; ask?: Axis };

/** Only `observed` may be shown to an agent. */
export type Turn = { observed: ObservedEvent; utility: number; reaction: Reaction };

export type SessionOptions = {
  /** The novels that the reader's is drawn from. By default, the world's. */
  novels?: readonly LibraryNovel[];
  /** How long the reading lasts if the reader stays. By default, to the last chapter or `max_turns`. */
  turns?(novel: LibraryNovel): number;
  /** In place of the split that the novel or the reader would give. */
  split?: Split;
  /** The reader is the one who has finished this, their first novel. Only their luck is new. */
  first?: Session;
};

/** One reader reading one novel: the turn loop, a step at a time, for any policy. */
export class Session {
  readonly novel: LibraryNovel;
  readonly split: Split;
  readonly turns: number;
  /** Hidden from agents, as is `mind`. */
  readonly traits: Traits;
  readonly mind: Mind;
  readonly #edition: Edition;
  readonly #wording: Wording;
  readonly #namesRead: string[][] = [];
  #inBookOrder = true;
  #left = false;

  constructor(
    readonly simulation: Simulation,
    readerNumber: number,
    options: SessionOptions = {},
  ) {
    const { world, model, stream, nameOf, secret } = simulation;
    const open = new Draws(stream, readerNumber);
    const novels = options.novels ?? world.novels;
    this.novel = novels[open.below(novels.length, 0, Channel.novel)];
    this.split = options.split ?? splitFor(world, this.novel, () => nameOf(readerNumber));
    // Each secret reader has a stream of their own, so that working out one tells nothing of the next.
    const draws = secret && this.split === "test" ? new Draws(streamOf(readerNumber, secret), 0) : open;
    this.turns = options.turns?.(this.novel) ?? Math.min(world.max_turns, this.novel.chapters.length);
    const { first } = options;
    this.traits = first
      ? returningTraits(model, first.traits, first.mind.turn, draws, this.novel.language)
      : drawTraits(model, draws, this.novel.language, this.turns);
    this.mind = freshMind(model);
    this.#edition = editionOf(this.novel);
    this.#wording = this.#edition.phrasebook[this.split];
  }

  /** The reader has left, or the turns are used up. */
  get done(): boolean {
    return this.#left || this.mind.turn >= this.turns;
  }

  /** A chapter's features if it were read next. Continuity risk depends on what was read, and is public. */
  featuresOf(chapter: ChapterFacts): ContentFeatures {
    if (this.#continuesBookOrder(chapter)) return chapter.content_features;
    return { ...chapter.content_features, continuity_risk: continuityRisk(chapter.names, this.#namesRead) };
  }

  /** The utility that `step` would give, without changing the reader. For an oracle. */
  utilityOf(action: Action): number {
    return this.appraisalOf(action).utility;
  }

  appraisalOf(action: Action): Appraisal {
    const stimulus = this.#stimulus(action, this.featuresOf(action.chapter));
    return appraise(this.simulation.model, this.traits, this.mind, stimulus);
  }

  /** It does not refuse a reader who has left: calibration reads on, to see what they would have felt. */
  step(action: Action): Turn {
    const features = this.featuresOf(action.chapter);
    const reaction = read(this.simulation.model, this.traits, this.mind, this.#stimulus(action, features));
    this.#inBookOrder = this.#continuesBookOrder(action.chapter);
    this.#namesRead.push(action.chapter.names);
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

  #continuesBookOrder(chapter: ChapterFacts): boolean {
    return this.#inBookOrder && chapter === this.novel.chapters[this.#namesRead.length];
  }

  #stimulus({ chapter, recap = false, ask }: Action, features: ContentFeatures): Stimulus {
    const question = ask === undefined ? -1 : AXES.indexOf(ask);
    const { appeal, norm } = this.#edition;
    return { chapter, levels: levelsOf(features), appeal, norm, recap, question };
  }
}

/** The data set's policy: the next chapter of the book, with no recap and no question. */
export function bookOrder(session: Session): Action {
  return { chapter: session.novel.chapters[session.mind.turn] };
}
