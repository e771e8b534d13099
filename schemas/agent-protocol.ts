// All that passes between the closed loop and an agent, built in or outside. None of it is hidden state.
import * as z from "zod";
import type { Language } from "./common.ts";
import { Direction, type ObservedEvent } from "./feedback.ts";
import { Axis } from "./novels.ts";

export const PROTOCOL_VERSION = 1;

/** What holds for readers in general. It is the same for every reader and every agent of a release. */
export type Population = {
  /** Utility for each deviation of a feature from typical: the best fixed policy's weights. */
  weights: Record<Axis, number>;
  /** How far one reader's weight typically lies from that. */
  spread: Record<Axis, number>;
  /** A recap pays, on average, before a chapter whose continuity risk is above this. */
  recap_above: number;
  /** The utility, bias included, behind one to five stars. */
  rating_scores: number[];
};

export type Start = {
  reader_id: string;
  novel_id: string;
  language: Language;
  turns: number;
  population: Population;
};

/** Its `continuity_risk` is measured against what this reader has read. */
export type Candidate = Omit<ObservedEvent, "turn" | "paragraph_refs" | "observed_feedback">;

export type Offer = { turn: number; candidates: Candidate[] };

export const Rule = z.object({ axis: Axis, direction: Direction });
export type Rule = z.infer<typeof Rule>;

export const Answer = z.object({
  chapter_id: z.string(),
  recap: z.boolean().nullish(),
  ask: Axis.nullish(),
  /** The lasting rules that the agent holds about this reader. They are only scored. */
  rules: z.array(Rule).nullish(),
});
export type Answer = z.infer<typeof Answer>;

export const TASKS = ["choose", "write"] as const;
export type TaskName = (typeof TASKS)[number];

/** Words are what white space separates. Characters are all but white space. */
export type PassageLength = { least: number; most: number; unit: "words" | "characters" };

/** `opening` is the text that the reader has just read, with a paragraph on each line. */
export type WriteStart = Start & { task: "write"; title: string; opening: string; length: PassageLength };

export type WriteOffer = Pick<Offer, "turn">;

export const WriteAnswer = z.object({ text: z.string(), ask: Answer.shape.ask, rules: Answer.shape.rules });
export type WriteAnswer = z.infer<typeof WriteAnswer>;

/** One line to an outside agent. Only `choose` and `write` are answered. */
export type Message =
  | ({ type: "start"; protocol: number } & (Start | WriteStart))
  | ({ type: "choose" } & Offer)
  | ({ type: "write" } & WriteOffer)
  | { type: "observe"; event: ObservedEvent };
