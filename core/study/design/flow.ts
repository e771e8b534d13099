// The order of a study's screens: pairs, then a reading with each agent, with a review after every so many turns.

import type { Course, PilotAgent, Step } from "../../../schemas/pilot.ts";
import { CANDIDATES } from "../../loop/choosing.ts";
import { Channel, Draws, streamOf } from "../../math/draws.ts";
import { History } from "../../readers/history.ts";
import { chooseFrom, turnsIn } from "./agents.ts";
import { nextPair } from "./pairs.ts";
import { proposalFor } from "./review.ts";
import type { Shelf } from "./shelf.ts";

/** A Williams design: each agent comes in each place, and after each other agent, equally often. */
export function ordersOf(agents: PilotAgent[]): PilotAgent[][] {
  const { length } = agents;
  const steps = agents.map((_, at) => (at % 2 === 1 ? (at + 1) / 2 : length - at / 2));
  const orders = agents.map((_, first) => steps.map((step) => agents[(first + step) % length]));
  return length % 2 === 0 ? orders : [...orders, ...orders.map((order) => order.toReversed())];
}

export function drawsOf({ design }: Pick<Shelf, "design">, seat: number): Draws {
  return new Draws(streamOf(design.seed, "pilot study"), seat);
}

/** All of a reader's readings are of one novel, so that liking the book favours no agent. */
export function novelOf<Novel>(shelf: Pick<Shelf, "design"> & { novels: Novel[] }, seat: number): Novel {
  return shelf.novels[drawsOf(shelf, seat).below(shelf.novels.length, 0, Channel.novel)];
}

export type TurnDue = { kind: "turn due"; reading: number };

/** Undefined at the end. Every earlier step must have its answer. */
export function stepDue(shelf: Shelf, { seat, steps }: Course): Step | TurnDue | undefined {
  const { pairs, review_every, turns, agents } = shelf.design;
  if (steps.length < pairs) return { kind: "pair", passages: nextPair(shelf, steps, drawsOf(shelf, seat)) };
  if (steps.at(-1)?.kind === "turn" && turnsIn(steps).length % review_every === 0) {
    const proposal = proposalFor(shelf, steps);
    if (proposal) return { kind: "review", proposal };
  }
  const reading = steps.filter(({ kind }) => kind === "start").length - 1;
  const own = turnsIn(steps, reading);
  if (reading >= 0 && own.length < turns && !own.at(-1)?.answer?.stop) return { kind: "turn due", reading };
  return reading + 1 < agents.length ? { kind: "start", reading: reading + 1 } : undefined;
}

/** As in the closed loop, the agent picks among four chapters that the reader has not had. */
export function turnFromShelf(shelf: Shelf, course: Course, { reading }: TurnDue): Step {
  const read = turnsIn(course.steps).map(({ chapter }) => chapter);
  const deck = novelOf(shelf, course.seat).chapters.filter(
    (one) => !read.some(({ chapter_id }) => chapter_id === one.chapter_id),
  );
  const [draws, history] = [drawsOf(shelf, course.seat), new History(read)];
  const offer = Array.from({ length: CANDIDATES }, (_, part) => {
    const [chapter] = deck.splice(draws.below(deck.length, read.length + 1, Channel.example, part), 1);
    return history.candidateOf(chapter);
  });
  return { kind: "turn", reading, offer, chapter: chooseFrom(shelf, course, reading, offer) };
}
