import type { ImplicitFeedback } from "../../../schemas/feedback.ts";
import type { Cause } from "../../../schemas/trajectories.ts";
import { advance } from "./advance.ts";
import { appraise } from "./appraise.ts";
import { behave, isIdle, type Judgement, judge } from "./behave.ts";
import type { Mind, Stimulus } from "./mind.ts";
import type { ReaderModel } from "./model.ts";
import { type Experience, requestIn, type Speech, type Statement, speak, state } from "./speak.ts";
import type { Traits } from "./traits.ts";

export type Reaction = {
  felt: Experience;
  judgement: Judgement;
  speech: Speech | undefined;
  statement: Statement | undefined;
  behaviour: ImplicitFeedback;
};

/** One turn: the reader takes in a chapter, is changed by it, and reacts. */
export function read(model: ReaderModel, traits: Traits, mind: Mind, stimulus: Stimulus): Reaction {
  const appraisal = appraise(model, traits, mind, stimulus);
  const opened = advance(model, traits, mind, stimulus, appraisal);
  const judgement = judge(model, traits, mind.turn, appraisal.utility);
  const felt = { stimulus, appraisal, opened, pleased: judgement.score > 0 };
  const speech = speak(model, traits, mind.turn, felt);
  mind.request = requestIn(speech, felt);
  mind.askedForRecap = speech?.remark === "confusing";
  return {
    felt,
    judgement,
    speech,
    statement: state(model, traits, mind, stimulus.question),
    behaviour: behave(model, traits, mind, stimulus.chapter.length, appraisal.utility),
  };
}

export function causesOf(model: ReaderModel, traits: Traits, turn: number, reaction: Reaction): Cause[] {
  const p = model.parameters;
  const { appraisal } = reaction.felt;
  const causes: Cause[] = [];
  if (traits.flip?.turn === turn) causes.push("flip");
  if (appraisal.paid) causes.push("payoff");
  if (appraisal.broken) causes.push("broken_expectation");
  if (p.overexposure_weight * appraisal.overexposure >= p.noticeable_state) causes.push("overexposure");
  if (p.confusion_weight * appraisal.confusion >= p.noticeable_state) causes.push("confusion");
  if (appraisal.flaws.cost >= p.noticeable_state) causes.push("poor_craft");
  if (reaction.speech?.sarcastic) causes.push("sarcasm");
  if (reaction.speech?.wrongAxis) causes.push("wrong_axis");
  if (reaction.judgement.misclick) causes.push("misclick");
  if (reaction.statement?.untrue) causes.push("false_statement");
  if (isIdle(model, traits, turn)) causes.push("idle");
  return causes;
}
