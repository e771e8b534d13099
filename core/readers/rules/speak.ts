import { type Remark, STATE_REMARKS, type Stance, stanceOn, type Tag } from "../../../schemas/feedback.ts";
import { AXIS_COUNT, CONTINUITY } from "../../feedback/levels.ts";
import { Channel, pickWeighted } from "../../math/draws.ts";
import type { Appraisal } from "./appraise.ts";
import type { Expectation, Mind, Request, Stimulus } from "./mind.ts";
import type { ReaderModel } from "./model.ts";
import { type Traits, tasteOf } from "./traits.ts";

/** What a reader chooses to say about a chapter, before it is put into words. */
export type Speech = {
  /** As worded: a sarcastic complaint is praise here. */
  stance: Stance | undefined;
  remark: Remark | undefined;
  tags: Tag[];
  /** A comment may be about something else than the tags beside it. */
  comment: "none" | "chatter" | "to_the_point";
  sarcastic: boolean;
  wrongAxis: boolean;
};

/** The chapter, what it did to the reader, the expectation that its ending opened, and the mood it left. */
export type Experience = {
  stimulus: Stimulus;
  appraisal: Appraisal;
  opened: Expectation | undefined;
  pleased: boolean;
};

export function speak(
  model: ReaderModel,
  traits: Traits,
  turn: number,
  felt: Experience,
): Speech | undefined {
  const p = model.parameters;
  const { draws } = traits;
  if (draws.uniform(turn, Channel.speaks) >= p.voice_rate * traits.talkativeness) return;

  const meant = pickStance(model, traits, turn, felt);
  const blamed = meant && misattribute(model, traits, turn, felt.stimulus, meant);
  const stance = blamed ?? meant;
  const remark = pickRemark(model, traits, turn, felt);
  const speech: Speech = {
    stance,
    remark,
    tags: [],
    comment: "chatter",
    sarcastic: false,
    wrongAxis: !!blamed,
  };
  if (!stance && !remark) return speech;

  const form = draws.uniform(turn, Channel.speaks, 1);
  const writes = form >= p.tag_only_share;
  const annoyed = stance && !stance.liked && !felt.pleased;
  if (writes && annoyed && draws.uniform(turn, Channel.sarcasm) < traits.sarcasm) {
    const praise = stanceOn(stance.axis, stance.high, true);
    return { ...speech, stance: praise, remark: undefined, comment: "to_the_point", sarcastic: true };
  }
  if (form > 1 - p.comment_only_share) return { ...speech, comment: "to_the_point" };
  if (stance) speech.tags.push(stance.tag);
  if (remark) speech.tags.push(remark);
  if (!writes) speech.comment = "none";
  else if (draws.uniform(turn, Channel.speaks, 2) >= p.chatter_share) speech.comment = "to_the_point";
  return speech;
}

/** A taste is named in proportion to its effect, and more readily if it agrees with the reader's mood. */
function pickStance(model: ReaderModel, traits: Traits, turn: number, felt: Experience): Stance | undefined {
  const p = model.parameters;
  const { levels } = felt.stimulus;
  const { effects, flaws } = felt.appraisal;
  const weights: number[] = [];
  for (let axis = 0; axis < AXIS_COUNT; axis++) {
    const size = Math.abs(effects[axis]);
    const noticed = size >= p.noticeable_effect && canRemarkOn(model, turn, levels, axis);
    const mood = effects[axis] > 0 === felt.pleased ? 1 : p.against_mood_weight;
    weights.push(noticed && !traits.implicit[axis] ? size * model.voicing[axis] * mood * flaws.soundness : 0);
  }
  weights.push(p.no_stance_weight);
  const axis = pickWeighted(weights, traits.draws.uniform(turn, Channel.stance));
  return axis < AXIS_COUNT ? stanceOn(axis, levels[axis] > 0, effects[axis] > 0) : undefined;
}

/** Nobody says that a first chapter keeps to, or strays from, the cast so far. */
function canRemarkOn({ parameters }: ReaderModel, turn: number, levels: number[], axis: number): boolean {
  return Math.abs(levels[axis]) >= parameters.noticeable_level && (axis !== CONTINUITY || turn > 1);
}

/** The feeling is real, but the reader puts it down to something else that the chapter does show. */
function misattribute(
  model: ReaderModel,
  { draws }: Traits,
  turn: number,
  { levels }: Stimulus,
  meant: Stance,
): Stance | undefined {
  if (draws.uniform(turn, Channel.wrongAxis) >= model.parameters.wrong_axis_rate) return;
  const weights = levels.map((level, axis) =>
    axis !== meant.axis && canRemarkOn(model, turn, levels, axis) ? Math.abs(level) : 0,
  );
  const axis = pickWeighted(weights, draws.uniform(turn, Channel.wrongAxis, 1));
  return axis < 0 ? undefined : stanceOn(axis, levels[axis] > 0, meant.liked);
}

function pickRemark(model: ReaderModel, traits: Traits, turn: number, felt: Experience): Remark | undefined {
  const p = model.parameters;
  const { confusion, overexposure, paid, broken, flaws } = felt.appraisal;
  const effects: Record<(typeof STATE_REMARKS)[number], number> = {
    confusing: p.confusion_weight * confusion,
    repetitive: p.overexposure_weight * overexposure,
    want_next: p.hook_remark_weight * (felt.opened?.strength ?? 0),
    good_payoff: p.payoff_weight * flaws.soundness * (paid?.strength ?? 0),
    thread_dropped: p.broken_weight * (broken?.strength ?? 0),
  };
  const weights = STATE_REMARKS.map((remark) => {
    const mood = remark === "good_payoff" && !felt.pleased ? p.grudging_payoff_weight : 1;
    return effects[remark] >= p.noticeable_state ? mood * effects[remark] * flaws.soundness : 0;
  });
  weights.push(flaws.cost >= p.noticeable_state ? flaws.cost : 0, p.no_remark_weight);
  const picked = pickWeighted(weights, traits.draws.uniform(turn, Channel.remark));
  return picked === STATE_REMARKS.length ? flaws.worst : STATE_REMARKS[picked];
}

/** The request follows from the words alone, so that `prior_feedback_fulfilled` betrays nothing that was not said. */
export function requestIn(
  speech: Speech | undefined,
  { stimulus, appraisal }: Experience,
): Request | undefined {
  const { levels } = stimulus;
  const stance = speech?.stance;
  if (stance && !stance.liked) return { axis: stance.axis, sign: stance.sign, level: levels[stance.axis] };
  if (speech?.remark === "confusing") return { axis: CONTINUITY, sign: -1, level: levels[CONTINUITY] };
  if (speech?.remark !== "repetitive") return;
  const axis = appraisal.overexposedAxis;
  return { axis, sign: -Math.sign(levels[axis] - stimulus.norm[axis]), level: levels[axis] };
}

export type Statement = { axis: number; sign: number; untrue: boolean };

/** What the reader says they want in general: when the agent asks, or unprompted on signing up. */
export function state(
  model: ReaderModel,
  traits: Traits,
  mind: Mind,
  question: number,
): Statement | undefined {
  const p = model.parameters;
  const { draws } = traits;
  const { turn } = mind;
  const rate = question >= 0 ? p.answer_rate : turn === 1 ? p.statement_share : 0;
  if (rate === 0 || draws.uniform(turn, Channel.statement) >= rate) return;
  const known = traits.taste.map((taste, axis) => (traits.implicit[axis] ? 0 : taste * taste));
  const axis = question >= 0 ? question : pickWeighted(known, draws.uniform(turn, Channel.statement, 1));
  if (axis < 0 || known[axis] === 0) return;
  const untrue = draws.uniform(turn, Channel.statement, 2) < p.false_statement_rate;
  const sign = Math.sign(tasteOf(traits, axis, turn, undefined));
  return { axis, sign: untrue ? -sign : sign, untrue };
}
