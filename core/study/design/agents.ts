// The agent of one reading. It is made afresh for each turn, from the reader's steps so far.

import type { Answer, Candidate, Population, Rule } from "../../../schemas/agent-protocol.ts";
import type { ObservedEvent } from "../../../schemas/feedback.ts";
import { AXES } from "../../../schemas/novels.ts";
import { type Course, type Entry, MAX_PREFERENCES, type Step, type StepOf } from "../../../schemas/pilot.ts";
import { assemble, type BuiltIn } from "../../agents/agent.ts";
import { AGENTS } from "../../agents/agents.ts";
import { evidenceIn, VOICED_NOISE, VOICED_WEIGHT } from "../../agents/evidence.ts";
import { Memory } from "../../agents/memory.ts";
import { now } from "../../awaitable.ts";
import { perAxis } from "../../feedback/levels.ts";
import { Episode, play, type Task } from "../../loop/episode.ts";
import { plannerFor } from "../../loop/planner.ts";
import { eventOf, type Reader, type Turn } from "../../readers/reader.ts";
import { tastesFrom } from "./pairs.ts";
import type { Shelf } from "./shelf.ts";

/** By name. A placebo would need a second person. `feedback-blind` is nothing but the planner, so it always has it. */
export const STUDY_AGENTS = new Map(
  AGENTS.filter(({ misled }) => !misled).flatMap((agent) =>
    [false, true].map((planner) => [
      planner ? `${agent.name}+planner` : agent.name,
      { ...agent, planner: planner || agent.planners?.[0] === true },
    ]),
  ),
);

function agentOf({ order }: Course, reading: number): BuiltIn & { planner: boolean } {
  const agent = STUDY_AGENTS.get(order[reading]);
  if (!agent) throw new Error(`there is no agent named ${order[reading]}`);
  return agent;
}

export function turnsIn(steps: Step[], reading?: number): StepOf<"turn">[] {
  return steps.filter(
    (step): step is StepOf<"turn"> => step.kind === "turn" && (reading ?? step.reading) === step.reading,
  );
}

/** The agents understand no free words, so a comment counts only as the tag that a model found in it. The reader's own tags outrank that. */
export function observedIn({ chapter, answer, comment_tag }: StepOf<"turn">, turn: number): ObservedEvent {
  const { rating = null, tags = [], skip = false, dwell_ms } = answer ?? {};
  const implicit = { dwell_time_sec: (dwell_ms ?? 0) / 1000, fast_swipe: skip };
  return eventOf(
    { turn, candidate: chapter },
    { rating, tags: [...new Set([comment_tag ?? [], tags].flat())] },
    implicit,
  );
}

/** The population's prior, updated with this reader's pairs and rules. */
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

export function startOf({ steps }: Course, reading: number): StepOf<"start">["answer"] {
  return steps.find((step): step is StepOf<"start"> => step.kind === "start" && step.reading === reading)
    ?.answer;
}

export function mounted(course: Course, reading: number, mount: Entry["mount"][number]): Entry[] {
  return startOf(course, reading)?.context.filter((entry) => entry.mount.includes(mount)) ?? [];
}

/** For each offer, it plays the reading again with the person's saved answers, and gives the agent's next pick. */
export function chooserFor(shelf: Shelf, course: Course, reading: number): (offer: Candidate[]) => Candidate {
  const { learner, planner, control } = agentOf(course, reading);
  const rules = mounted(course, reading, "memory").flatMap(({ rule }) => rule ?? []);
  const population = control ? shelf.population : knownOf(shelf, course.steps, rules);
  const past = turnsIn(course.steps, reading);
  const { language } = shelf.design;
  // A direct choice comes after the reading's last turn.
  const turns = Math.max(shelf.design.turns, past.length + 1);
  const person: Reader<Turn, Candidate> = {
    read: ({ turn }) => past[turn - 1] && { observed: observedIn(past[turn - 1], turn) },
  };
  return (offer) => {
    const candidates = (turn: number): Candidate[] => (past[turn - 1] ? [past[turn - 1].chapter] : offer);
    const task: Task<Answer, Candidate> = {
      turns,
      candidates,
      take({ chapter_id }, turn) {
        const candidate = candidates(turn).find((one) => one.chapter_id === chapter_id) ?? offer[0];
        return { turn, candidate, chapter: candidate };
      },
    };
    const episode = new Episode(task, person);
    const planning = planner ? plannerFor({ turns, language }) : undefined;
    now(play(episode, assemble(population, learner(population, language), planning)));
    return episode.shown[past.length].candidate;
  };
}

export function memoryOf(population: Population, turns: StepOf<"turn">[]): Memory {
  const memory = new Memory(population);
  for (const [at, turn] of turns.entries()) memory.observe(evidenceIn(observedIn(turn, at + 1), population));
  return memory;
}

/** For a model that writes: the story's fixed context first, then what this reading has taught. */
export function rulesFor(shelf: Shelf, course: Course, reading: number): Rule[] {
  if (agentOf(course, reading).control) return [];
  const learned = memoryOf(knownOf(shelf, course.steps), turnsIn(course.steps, reading)).rules();
  const all = [...mounted(course, reading, "generator").flatMap(({ rule }) => rule ?? []), ...learned];
  return all
    .filter((rule, at) => all.findIndex(({ axis }) => axis === rule.axis) === at)
    .slice(0, MAX_PREFERENCES);
}

/** What the reader asked for, and their entries' own words. The caller needs their consent to send these. */
export function wishesFor(course: Course, reading: number): string[] {
  if (STUDY_AGENTS.get(course.order[reading])?.control) return [];
  const entries = mounted(course, reading, "generator").map(({ kind, title, content }) =>
    `${kind === "taboo" ? "Avoid: " : ""}${title}. ${content}`.trim(),
  );
  return [startOf(course, reading)?.asked ?? "", ...entries].filter(Boolean);
}
