// The order of a study's screens: pairs, an attention check, a reading with each agent, and direct choices between the
// agents. A review comes after every so many turns.

import type { Candidate, Rule } from "../../../schemas/agent-protocol.ts";
import type { Course, PilotAgent, Step } from "../../../schemas/pilot.ts";
import { CANDIDATES } from "../../loop/choosing.ts";
import { Channel, Draws, streamOf } from "../../math/draws.ts";
import { History } from "../../readers/history.ts";
import { chooserFor, turnsIn } from "./agents.ts";
import { nextPair } from "./pairs.ts";
import type { Passage } from "./passages.ts";
import { proposalFor } from "./review.ts";
import type { Shelf } from "./shelf.ts";

const MAX_TRIES = 8;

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

export function novelOf<Novel>(shelf: Pick<Shelf, "design"> & { novels: Novel[] }, seat: number): Novel {
  return shelf.novels[drawsOf(shelf, seat).below(shelf.novels.length, 0, Channel.novel)];
}

/** Every two agents, the later in the list first. The last agent against the first is the main contrast, and leads. */
export function contrastsOf(agents: PilotAgent[]): PilotAgent[][] {
  return agents
    .toReversed()
    .flatMap((agent) => agents.slice(0, agents.indexOf(agent)).map((over) => [agent, over]));
}

/** Two written stories are compared once. */
export function choiceCount({ design: { choices, agents }, writing }: Shelf): number {
  return writing ? Math.min(choices, contrastsOf(agents).length) : choices;
}

export type TurnDue = { kind: "turn due"; reading: number };

/** Undefined at the end. Every earlier step must have its answer. */
export function stepDue(shelf: Shelf, course: Course, known: Rule[] = []): Step | TurnDue | undefined {
  const { seat, steps } = course;
  const { pairs, review_every, turns, agents } = shelf.design;
  if (steps.length < pairs)
    return { kind: "pair", passages: nextPair(shelf, steps, unseenBy(shelf, steps), drawsOf(shelf, seat)) };
  if (steps.length === pairs) return { kind: "check" };
  if (steps.at(-1)?.kind === "turn" && turnsIn(steps).length % review_every === 0) {
    const proposal = proposalFor(shelf, steps, known);
    if (proposal) return { kind: "review", proposal };
  }
  const reading = steps.filter(({ kind }) => kind === "start").length - 1;
  const own = turnsIn(steps, reading);
  if (reading >= 0 && own.length < turns && !own.at(-1)?.answer?.stop) return { kind: "turn due", reading };
  if (reading + 1 < agents.length) return { kind: "start", reading: reading + 1 };
  const made = steps.filter((step) => step.kind === "pair" && step.by).length;
  return made < choiceCount(shelf) ? directChoice(shelf, course, made) : undefined;
}

export function unseenBy({ passages }: Shelf, steps: Step[]): Passage[] {
  const seen = new Set(
    steps.flatMap((step) =>
      step.kind === "pair" ? step.passages : step.kind === "turn" ? step.chapter.chapter_id : [],
    ),
  );
  return [...passages.values()].filter(({ id }) => !seen.has(id));
}

/** Each call takes one more passage that the reader has not had, at random. */
function dealerFor(shelf: Shelf, { seat, steps }: Course): () => Candidate[] {
  const [deck, draws] = [unseenBy(shelf, steps), drawsOf(shelf, seat)];
  const history = new History(turnsIn(steps).map(({ chapter }) => chapter));
  let dealt = 0;
  return () =>
    deck
      .splice(draws.below(deck.length, steps.length, Channel.example, dealt++), 1)
      .map(({ facts }) => history.candidateOf(facts));
}

/** As in the closed loop, the agent picks among four. */
export function turnFromShelf(shelf: Shelf, course: Course, { reading }: TurnDue): Step {
  const offer = Array.from({ length: CANDIDATES }, dealerFor(shelf, course)).flat();
  const chapter = chooserFor(shelf, course, reading)(offer);
  const excerpt = shelf.passages.get(chapter.chapter_id)?.paragraphs.join("\n");
  return { kind: "turn", reading, offer, chapter, excerpt };
}

/** Two agents pick from one offer. A passage that both pick would tell nothing, so another takes its place. */
function directChoice(shelf: Shelf, course: Course, made: number): Step {
  const { seat, order } = course;
  const contrasts = contrastsOf(shelf.design.agents);
  const by = contrasts[(seat + made) % contrasts.length].map((agent) => order.indexOf(agent));
  if (drawsOf(shelf, seat).below(2, made, Channel.flip)) by.reverse();
  if (shelf.writing) return { kind: "pair", passages: [], by };
  const [deal, [left, right]] = [
    dealerFor(shelf, course),
    by.map((reading) => chooserFor(shelf, course, reading)),
  ];
  let offer = Array.from({ length: CANDIDATES }, deal).flat();
  for (let tries = 1; ; tries++) {
    const [a, b] = [left(offer), right(offer)];
    const [rest, next] = [offer.filter((one) => one !== a), deal()];
    // Where they keep agreeing, one side gets its second pick. The sides are random, so that favours neither.
    if (a !== b || next.length === 0 || tries === MAX_TRIES)
      return { kind: "pair", passages: [a.chapter_id, (a === b ? right(rest) : b).chapter_id], by };
    offer = [...rest, ...next];
  }
}
