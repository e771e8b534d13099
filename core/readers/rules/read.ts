import type { ImplicitFeedback } from "../../../schemas/feedback.ts";
import type { Cause } from "../../../schemas/trajectories.ts";
import { advance } from "./advance.ts";
import { appraise } from "./appraise.ts";
import { behave, isIdle, judge, type Verdict } from "./behave.ts";
import type { Mind, Offer } from "./mind.ts";
import type { ReaderModel } from "./model.ts";
import { type Experience, requestIn, type Speech, type Statement, speak, state } from "./speak.ts";
import type { Reader } from "./traits.ts";

export type Reaction = {
  felt: Experience;
  verdict: Verdict;
  speech: Speech | undefined;
  statement: Statement | undefined;
  behaviour: ImplicitFeedback;
};

/** One turn: the reader takes in a chapter, is changed by it, and reacts. */
export function read(model: ReaderModel, reader: Reader, mind: Mind, offer: Offer): Reaction {
  const appraisal = appraise(model, reader, mind, offer);
  const opened = advance(model, reader, mind, offer, appraisal);
  const verdict = judge(model, reader, mind.turn, appraisal.utility);
  const felt = { offer, appraisal, opened, pleased: verdict.score > 0 };
  const speech = speak(model, reader, mind.turn, felt);
  mind.request = requestIn(speech, felt);
  mind.askedForRecap = speech?.remark === "confusing";
  return {
    felt,
    verdict,
    speech,
    statement: state(model, reader, mind, offer.question),
    behaviour: behave(model, reader, mind, offer.chapter.length, appraisal.utility),
  };
}

export function causesOf(model: ReaderModel, reader: Reader, turn: number, reaction: Reaction): Cause[] {
  const p = model.parameters;
  const { appraisal } = reaction.felt;
  const causes: Cause[] = [];
  if (reader.flip?.turn === turn) causes.push("flip");
  if (appraisal.paid) causes.push("payoff");
  if (appraisal.broken) causes.push("broken_expectation");
  if (p.overexposure_weight * appraisal.overexposure >= p.noticeable_state) causes.push("overexposure");
  if (p.confusion_weight * appraisal.confusion >= p.noticeable_state) causes.push("confusion");
  if (reaction.speech?.sarcastic) causes.push("sarcasm");
  if (reaction.speech?.wrongAxis) causes.push("wrong_axis");
  if (reaction.verdict.misclick) causes.push("misclick");
  if (reaction.statement?.untrue) causes.push("false_statement");
  if (isIdle(model, reader, turn)) causes.push("idle");
  return causes;
}
