import type { ChapterFacts, Hook } from "../../../schemas/novels.ts";
import { AXIS_COUNT } from "../../feedback/levels.ts";
import type { Thread } from "../../feedback/threads.ts";
import type { ReaderModel } from "./model.ts";
import type { CreatedTaste } from "./traits.ts";

export type Expectation = Thread & { kind: Hook["kind"]; strength: number; dueTurn: number };

/** A complaint, which the next chapter answers or does not: by moving `axis` from `level` the way of `sign`. */
export type Request = { axis: number; sign: number; level: number };

/** What reading changes. */
export type Mind = {
  /** Chapters read so far. */
  turn: number;
  trust: number;
  fatigue: number;
  confusion: number;
  attention: number;
  /** By axis: a running mean of how far recent chapters were from the novel's norm. */
  exposure: number[];
  expectations: Expectation[];
  created: CreatedTaste | undefined;
  request: Request | undefined;
  /** The reader said that they were lost, which a recap answers. */
  askedForRecap: boolean;
  staying: boolean;
};

/** A chapter as it reaches the reader, with what the agent put around it. */
export type Stimulus = {
  chapter: ChapterFacts;
  /** Its features in deviations, with continuity risk measured against what this reader has read. */
  levels: number[];
  /** What all readers find in this novel, in deviations. */
  appeal: number;
  /** By axis: the level that is usual in this novel. */
  norm: number[];
  /** Chapters come out of order by design, so nobody minds that one does not follow the last. */
  anyOrder: boolean;
  /** The length that tires the reader, where the chapter's own must not count. */
  evenLength?: number;
  recap: boolean;
  /** The axis that the agent asks about, or -1. */
  question: number;
};

export function freshMind({ parameters }: ReaderModel, staying: boolean): Mind {
  return {
    turn: 0,
    trust: parameters.initial_trust,
    fatigue: 0,
    confusion: 0,
    attention: parameters.initial_attention,
    exposure: new Array<number>(AXIS_COUNT).fill(0),
    expectations: [],
    created: undefined,
    request: undefined,
    askedForRecap: false,
    staying,
  };
}
