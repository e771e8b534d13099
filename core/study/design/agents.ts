// The agent of one reading. It is made afresh for each turn, from the reader's steps so far.
import type { Candidate, Population, Rule } from "../../../schemas/agent-protocol.ts";
import type { ObservedEvent } from "../../../schemas/feedback.ts";
import { AXES } from "../../../schemas/novels.ts";
import { type Course, type Entry, MAX_PREFERENCES, type Step, type StepOf } from "../../../schemas/pilot.ts";
import { assemble, type Learner } from "../../agents/agent.ts";
import { cipherStyle } from "../../agents/cipher-style.ts";
import { evidenceIn, VOICED_NOISE, VOICED_WEIGHT } from "../../agents/evidence.ts";
import { feedbackBlind, fullStateUpdate, memoryOnly, noUpdate } from "../../agents/learners.ts";
import { Memory } from "../../agents/memory.ts";
import { perAxis } from "../../feedback/levels.ts";
import { tastesFrom } from "./pairs.ts";
import type { Shelf } from "./shelf.ts";

type Kind = { create(population: Population): Learner; listens?: true };

/** Those that do not listen are the controls: they are given neither the pairs nor the library. */
const KINDS: Record<string, Kind> = {
  random: { create: () => ({ value: () => 0, observe: () => undefined }) },
  "no-update": { create: noUpdate },
  "feedback-blind": { create: feedbackBlind },
  "memory-only": { create: memoryOnly, listens: true },
  "cipher-style": { create: cipherStyle, listens: true },
  "full-state-update": { create: fullStateUpdate, listens: true },
};

export function turnsIn(steps: Step[], reading?: number): StepOf<"turn">[] {
  return steps.filter(
    (step): step is StepOf<"turn"> => step.kind === "turn" && (reading ?? step.reading) === step.reading,
  );
}

/** A comment is left out: the agents understand only the simulator's phrases. */
function eventOf({ chapter, answer }: StepOf<"turn">, at: number): ObservedEvent {
  const { rating = null, tags = [], stop = false, dwell_ms } = answer ?? {};
  return {
    ...chapter,
    turn: at + 1,
    paragraph_refs: [],
    observed_feedback: {
      explicit: {
        rating,
        tags,
        like: false,
        favorite: false,
        comment: null,
        prior_feedback_fulfilled: null,
        stated_preferences: [],
      },
      implicit: {
        dwell_time_sec: (dwell_ms ?? 0) / 1000,
        fast_swipe: false,
        reread: false,
        continue_next: !stop,
        scroll_depth: 1,
      },
    },
  };
}

/** What holds for this reader, in place of what holds for readers in general. */
export function knownOf(shelf: Shelf, steps: Step[], rules: Rule[] = []): Population {
  const belief = tastesFrom(shelf, steps);
  for (const { axis, direction } of rules) {
    const value = direction === "more" ? VOICED_WEIGHT : -VOICED_WEIGHT;
    belief.measure({ positions: [AXES.indexOf(axis)], weights: [1] }, value, VOICED_NOISE);
  }
  return {
    ...shelf.population,
    weights: perAxis((axis) => belief.mean[axis]),
    spread: perAxis((axis) => belief.deviation(axis)),
  };
}

function mounted({ steps }: Course, reading: number, mount: Entry["mount"][number]): Rule[] {
  const context = steps.flatMap((step) =>
    step.kind === "start" && step.reading === reading ? (step.answer?.context ?? []) : [],
  );
  return context.flatMap((entry) => (entry.rule && entry.mount.includes(mount) ? [entry.rule] : []));
}

export function chooseFrom(shelf: Shelf, course: Course, reading: number, offer: Candidate[]): Candidate {
  const [name, planner] = course.order[reading].split("+");
  const { create, listens } = KINDS[name];
  const population = listens
    ? knownOf(shelf, course.steps, mounted(course, reading, "memory"))
    : shelf.population;
  const { language, turns } = shelf.design;
  const agent = assemble(
    { reader_id: "", novel_id: "", language, turns, population },
    create(population),
    Boolean(planner),
  );
  const past = turnsIn(course.steps, reading);
  for (const [at, turn] of past.entries()) {
    agent.choose({ turn: at + 1, candidates: turn.offer });
    agent.observe(eventOf(turn, at));
  }
  const { chapter_id } = agent.choose({ turn: past.length + 1, candidates: offer });
  return offer.find((candidate) => candidate.chapter_id === chapter_id) ?? offer[0];
}

export function memoryOf(population: Population, turns: StepOf<"turn">[]): Memory {
  const memory = new Memory(population);
  for (const [at, turn] of turns.entries()) memory.observe(evidenceIn(eventOf(turn, at), population));
  return memory;
}

/** For a model that writes: the story's fixed context first, then what this reading has taught. */
export function rulesFor(shelf: Shelf, course: Course, reading: number): Rule[] {
  if (!KINDS[course.order[reading].split("+")[0]].listens) return [];
  const learned = memoryOf(knownOf(shelf, course.steps), turnsIn(course.steps, reading)).rules();
  const all = [...mounted(course, reading, "generator"), ...learned];
  return all
    .filter((rule, at) => all.findIndex(({ axis }) => axis === rule.axis) === at)
    .slice(0, MAX_PREFERENCES);
}
