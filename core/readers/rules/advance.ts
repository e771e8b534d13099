import { AXIS_COUNT, markedAxis, TENSION } from "../../feedback/levels.ts";
import { pays } from "../../feedback/threads.ts";
import { Channel } from "../../math/draws.ts";
import { clamp } from "../../math/numbers.ts";
import type { Appraisal } from "./appraise.ts";
import type { Expectation, Mind, Stimulus } from "./mind.ts";
import type { ReaderModel } from "./model.ts";
import type { Traits } from "./traits.ts";

const MAX_EXPECTATIONS = 3;

/** Moves the mind on by one chapter. Returns the expectation that the chapter's ending opened, if any. */
export function advance(
  model: ReaderModel,
  traits: Traits,
  mind: Mind,
  stimulus: Stimulus,
  appraisal: Appraisal,
): Expectation | undefined {
  mind.turn++;
  if (!model.dynamic) return;
  const p = model.parameters;
  mind.confusion = appraisal.confusion;
  mind.trust = trustAfter(model, mind, appraisal);
  mind.fatigue = fatigueAfter(model, traits, mind, stimulus);
  // A scene lasts for several passages, and readers tire of it only as they would over that much of a chapter.
  const dose = stimulus.evenLength ? Math.min(1, effortOf(model, traits, stimulus)) : 1;
  for (let axis = 0; axis < AXIS_COUNT; axis++) {
    const departure = stimulus.levels[axis] - stimulus.norm[axis];
    mind.exposure[axis] += dose * (1 - p.exposure_carry) * (departure - mind.exposure[axis]);
  }
  moveCreatedTaste(model, traits, mind, stimulus, appraisal);
  closeExpectations(mind, stimulus);
  const opened = openExpectation(model, traits, mind, stimulus, appraisal);
  const attention =
    p.initial_attention -
    p.attention_per_fatigue * mind.fatigue +
    p.attention_per_hook * mind.expectations.length +
    p.attention_sd * traits.draws.normal(mind.turn, Channel.attention);
  mind.attention = clamp(attention, 0, 1);
  return opened;
}

function trustAfter({ parameters: p }: ReaderModel, mind: Mind, appraisal: Appraisal): number {
  const response = appraisal.fulfilled === null ? 0 : appraisal.fulfilled ? 1 : -1;
  const change =
    p.trust_recovery * (p.initial_trust - mind.trust) +
    p.trust_per_utility * appraisal.utility +
    p.trust_per_response * response -
    p.trust_per_broken * (appraisal.broken?.strength ?? 0);
  return clamp(mind.trust + change, 0, 1);
}

/** 1 for a typical chapter. */
function effortOf({ parameters }: ReaderModel, { speed }: Traits, { chapter, evenLength }: Stimulus): number {
  return Math.sqrt((evenLength ?? chapter.length) / speed / parameters.typical_minutes);
}

function fatigueAfter(model: ReaderModel, traits: Traits, mind: Mind, stimulus: Stimulus): number {
  const p = model.parameters;
  const effort = effortOf(model, traits, stimulus);
  const strain = p.fatigue_per_chapter * effort + p.fatigue_per_tension * stimulus.levels[TENSION];
  return clamp(p.fatigue_carry * mind.fatigue + strain, 0, 1);
}

/** A good payoff leaves the reader wanting more of whatever marked that chapter, until the arc ends. */
function moveCreatedTaste(
  { parameters: p }: ReaderModel,
  traits: Traits,
  mind: Mind,
  { levels }: Stimulus,
  { paid, utility }: Appraisal,
): void {
  if (mind.created && mind.turn >= mind.created.lastTurn) mind.created = undefined;
  if (mind.created || !paid || utility < p.good_payoff_utility) return;
  if (traits.draws.uniform(mind.turn, Channel.createdTaste) >= p.created_taste_rate) return;
  const axis = markedAxis(levels);
  const weight = levels[axis] < 0 ? -p.created_taste : p.created_taste;
  mind.created = { axis, weight, lastTurn: mind.turn + p.arc_turns };
}

function closeExpectations(mind: Mind, { chapter }: Stimulus): void {
  if (mind.expectations.length === 0) return;
  mind.expectations = mind.expectations.filter(
    (expectation) => mind.turn < expectation.dueTurn && !pays(expectation, chapter.index, chapter.names),
  );
}

function openExpectation(
  { parameters: p }: ReaderModel,
  traits: Traits,
  mind: Mind,
  { chapter }: Stimulus,
  { flaws }: Appraisal,
): Expectation | undefined {
  const { kind, strength, thread } = chapter.hook;
  if (kind === "none" || mind.expectations.length === MAX_EXPECTATIONS) return;
  if (
    traits.draws.uniform(mind.turn, Channel.hook) >=
    p.hook_pull * strength * flaws.soundness * mind.attention
  )
    return;
  const wait = Math.round(p.shortest_wait + (p.longest_wait - p.shortest_wait) * traits.patience);
  const expectation = { name: thread, from: chapter.index, kind, strength, dueTurn: mind.turn + wait };
  mind.expectations.push(expectation);
  return expectation;
}
