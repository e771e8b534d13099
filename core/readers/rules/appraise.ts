import { AXIS_COUNT, CONTINUITY, LORE } from "../../feedback/levels.ts";
import { pays } from "../../feedback/threads.ts";
import { argMax, sumOf, total } from "../../math/numbers.ts";
import { type Flaws, flawsOf } from "./flaws.ts";
import type { Expectation, Mind, Stimulus } from "./mind.ts";
import type { ReaderModel, UtilityForm } from "./model.ts";
import { type Traits, tasteOf } from "./traits.ts";

/** What a chapter does to a reader, before any chance. */
export type Appraisal = {
  utility: number;
  /** By axis: what it adds to utility. */
  effects: number[];
  flaws: Flaws;
  confusion: number;
  overexposure: number;
  overexposedAxis: number;
  /** The strongest expectation that the chapter pays, and the strongest that falls due unpaid. */
  paid: Expectation | undefined;
  broken: Expectation | undefined;
  fulfilled: boolean | null;
};

const CHAPTERS_BEFORE_TIRING = 2;

/** Changes nothing and draws nothing, so an oracle can ask it about any candidate. */
export function appraise(model: ReaderModel, traits: Traits, mind: Mind, stimulus: Stimulus): Appraisal {
  const p = model.parameters;
  const flaws = flawsOf(model, stimulus);
  const appraisal: Appraisal = {
    utility: p.baseline_utility + p.novel_appeal_sd * stimulus.appeal - flaws.cost,
    effects: tasteEffects(model, traits, mind, stimulus, flaws.soundness),
    flaws,
    confusion: 0,
    overexposure: 0,
    overexposedAxis: -1,
    paid: undefined,
    broken: undefined,
    fulfilled: answersComplaint(model, mind, stimulus),
  };
  for (const effect of appraisal.effects) appraisal.utility += effect;
  if (stimulus.recap) appraisal.utility -= p.recap_cost;
  if (stimulus.question >= 0) appraisal.utility -= p.question_cost;
  if (!model.dynamic) return appraisal;

  appraisal.confusion = confusionAfter(model, mind, stimulus);
  if (mind.turn >= CHAPTERS_BEFORE_TIRING) noteOverexposure(model, mind, stimulus, appraisal);
  noteExpectations(mind, stimulus, appraisal);
  appraisal.utility +=
    p.payoff_weight * flaws.soundness * (appraisal.paid?.strength ?? 0) -
    p.broken_weight * (appraisal.broken?.strength ?? 0) -
    p.confusion_weight * appraisal.confusion -
    p.overexposure_weight * appraisal.overexposure -
    p.fatigue_weight * mind.fatigue +
    p.trust_weight * (mind.trust - p.initial_trust);
  return appraisal;
}

/** A liking counts only as far as the text is sound, and no further than the best real chapters go. A dislike always counts. */
function tasteEffects(
  model: ReaderModel,
  traits: Traits,
  mind: Mind,
  stimulus: Stimulus,
  soundness: number,
): number[] {
  const p = model.parameters;
  // A tired reader notices less of what they like and of what they do not.
  const weight = (p.taste_weight * mind.attention) / p.initial_attention;
  const all: number[] = [];
  let squares = 0;
  for (let axis = 0; axis < AXIS_COUNT; axis++) {
    const taste = tasteOf(traits, axis, mind.turn + 1, stimulus.chapter.scene_class, mind.created);
    all.push(weight * match(model.utility, taste, stimulus.levels[axis]));
    squares += taste * taste;
  }
  const effects = model.utility === "strongest_axis" ? keepStrongest(all) : all;
  const excess = Math.max(0, total(effects) - weight * Math.sqrt(squares) * p.best_match);
  if (excess === 0 && soundness === 1) return effects;
  const gains = sumOf(effects, (effect) => Math.max(0, effect));
  return effects.map((effect) => (effect > 0 ? effect * soundness * (1 - excess / gains) : effect));
}

/** Under `ideal_point`, the level that a reader likes best. More than that is too much. */
const IDEAL_LEVEL = 1;
/** Under `loss_averse`, a loss counts twice as much as a gain. */
const GAIN = 2 / 3;
const LOSS = 4 / 3;

function match(form: UtilityForm, taste: number, level: number): number {
  if (form === "ideal_point") {
    return Math.abs(taste) * (IDEAL_LEVEL - Math.abs(level - Math.sign(taste) * IDEAL_LEVEL));
  }
  const linear = taste * level;
  return form === "loss_averse" ? linear * (linear < 0 ? LOSS : GAIN) : linear;
}

/** The reader judges a chapter by the one thing that strikes them most. */
function keepStrongest(effects: number[]): number[] {
  const strongest = argMax(effects.map(Math.abs));
  return effects.map((effect, axis) => (axis === strongest ? effect : 0));
}

function answersComplaint({ parameters }: ReaderModel, mind: Mind, stimulus: Stimulus): boolean | null {
  const { request } = mind;
  if (!request) return null;
  if (mind.askedForRecap && stimulus.recap) return true;
  return request.sign * (stimulus.levels[request.axis] - request.level) >= parameters.response_margin;
}

function confusionAfter({ parameters: p }: ReaderModel, mind: Mind, { levels, recap }: Stimulus): number {
  const confusion =
    p.confusion_carry * mind.confusion +
    p.confusion_per_continuity * Math.max(0, levels[CONTINUITY]) +
    p.confusion_per_lore * Math.max(0, levels[LORE]);
  return Math.min(1, confusion) * (recap ? 1 - p.recap_relief : 1);
}

/** Only the axis that the reader is most tired of counts, and only if this chapter brings more of the same. */
function noteOverexposure(
  model: ReaderModel,
  mind: Mind,
  { levels, norm }: Stimulus,
  appraisal: Appraisal,
): void {
  for (let axis = 0; axis < AXIS_COUNT; axis++) {
    const excess = Math.abs(mind.exposure[axis]) - model.parameters.exposure_tolerance;
    if (axis === CONTINUITY || excess <= 0) continue;
    const more = Math.sign(mind.exposure[axis]) * (levels[axis] - norm[axis]);
    const overexposure = Math.min(1, excess * more);
    if (overexposure > appraisal.overexposure) {
      appraisal.overexposure = overexposure;
      appraisal.overexposedAxis = axis;
    }
  }
}

function noteExpectations(mind: Mind, { chapter }: Stimulus, appraisal: Appraisal): void {
  for (const expectation of mind.expectations) {
    if (pays(expectation, chapter.index, chapter.names)) {
      if (expectation.strength > (appraisal.paid?.strength ?? 0)) appraisal.paid = expectation;
    } else if (mind.turn + 1 >= expectation.dueTurn) {
      if (expectation.strength > (appraisal.broken?.strength ?? 0)) appraisal.broken = expectation;
    }
  }
}
