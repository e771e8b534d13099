// How long a study takes, at the simulator's reading speed. The seconds for answering are assumed.
import type { Step } from "../../../schemas/pilot.ts";
import { average } from "../../math/numbers.ts";
import { parameterValues } from "../../readers/rules/parameters.ts";
import { turnsIn } from "./agents.ts";
import { choiceCount } from "./flow.ts";
import type { Shelf } from "./shelf.ts";

const SECONDS = { consent: 90, pair: 6, check: 10, start: 15, turn: 20, review: 20 };

/** With no steps, the whole study and its consent. A step that has no answer yet is still to come. */
export function minutesLeft(shelf: Shelf, all: Step[] = []): number {
  const { design, world, passages, writing } = shelf;
  const { language, pairs, agents, turns, review_every } = design;
  const speed = parameterValues(world.calibration.parameters)[
    `${language === "zh" ? "characters" : "words"}_per_minute`
  ];
  const passage = (60 * average([...passages.values()].map(({ facts }) => facts.length))) / speed;
  const written = writing && (60 * writing.length) / speed;

  const steps = all.filter(({ answer }) => answer);
  const done = (kind: Step["kind"]): number => steps.filter((step) => step.kind === kind).length;
  const [begun, own] = [done("start"), turnsIn(steps, done("start") - 1)];
  const parts = agents.length - begun;
  const turnsLeft = parts * turns + (begun === 0 || own.at(-1)?.answer?.stop ? 0 : turns - own.length);
  const pairsLeft = Math.max(0, pairs - done("pair"));
  const choicesLeft = pairs + choiceCount(shelf) - done("pair") - pairsLeft;
  const seconds =
    (all.length === 0 ? SECONDS.consent : 0) +
    pairsLeft * (2 * passage + SECONDS.pair) +
    (1 - done("check")) * SECONDS.check +
    parts * (SECONDS.start + (written ? passage : 0)) +
    turnsLeft * ((written ?? passage) + SECONDS.turn + SECONDS.review / review_every) +
    // Written stories have been read already.
    choicesLeft * (written ? SECONDS.turn : 2 * passage + SECONDS.pair);
  return Math.max(1, Math.round(seconds / 60));
}
