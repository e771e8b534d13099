import type { Calibration } from "../../../schemas/calibration.ts";
import type { HumanEvent } from "../../../schemas/human-rows.ts";
import type { NoUpdateReason, Update } from "../../../schemas/updates.ts";
import { markedAxis } from "../../feedback/levels.ts";
import { pays } from "../../feedback/threads.ts";
import { inForce, isExpired } from "./agent-state.ts";
import { Beliefs } from "./beliefs.ts";
import type { Context, Draft } from "./context.ts";
import {
  answerComplaint,
  isHeeded,
  showsInterest,
  updateGenerator,
  updatePlanner,
  updateQuestions,
  updateRetriever,
} from "./passing-rules.ts";
import { POLICY } from "./policy.ts";
import { updateTastes } from "./taste-rules.ts";

/** `before` holds the earlier updates that were in force on the turn. */
export type Label = { updates: Update[]; reason: NoUpdateReason; before: readonly Update[] };

/** Gold for each turn of a reading. A turn's label depends on that turn and the earlier ones only. */
export function labelTurns(calibration: Calibration, events: readonly HumanEvent[]): Label[] {
  const beliefs = new Beliefs(calibration);
  const log: Update[] = [];
  let held: readonly Update[] = [];
  let arc: Context["arc"];

  return events.map((event) => {
    const { turn } = event;
    if (held.some((update) => isExpired(update, turn))) held = inForce(log, turn);
    const updates: Update[] = [];
    const issue = (draft: Draft): void => {
      updates.push(completed(draft, `t${turn}.${updates.length + 1}`));
    };
    const context: Context = { turn, now: beliefs.takeIn(event), beliefs, held, log, arc, issue };
    updateTastes(context);
    updateQuestions(context, updates.length > 0);
    updateGenerator(context);
    updateRetriever(context);
    updatePlanner(context);
    answerComplaint(context, updates);
    arc = arcAfter(context);
    if (updates.length === 0) return { updates, reason: whyNoUpdate(context), before: held };
    log.push(...updates);
    held = inForce(log, turn);
    return { updates, reason: "", before: context.held };
  });
}

function completed(draft: Draft, id: string): Update {
  return {
    id,
    target: draft.target,
    operation: draft.operation,
    axis: draft.axis ?? "none",
    direction: draft.direction ?? "none",
    thread: draft.thread ?? "",
    scope: draft.scope ?? "none",
    anti_scope: draft.anti_scope ?? "none",
    ttl: draft.ttl,
    expires_turn: draft.expires_turn ?? 0,
    layer: draft.layer,
    confidence: draft.confidence,
    evidence: draft.evidence,
    replaces: draft.replaces ?? [],
  };
}

/** An arc starts when a chapter pays the hook before it and is well received, unless one is under way. */
function arcAfter({ arc, turn, now, beliefs }: Context): Context["arc"] {
  if (arc && turn < arc.lastTurn) return arc;
  const last = beliefs.weighed[turn - 2]?.event;
  const open = last && last.hook.kind !== "none" && { name: last.hook.thread, from: last.chapter_index };
  const paid =
    now.words.remark === "good_payoff" || (open && pays(open, now.event.chapter_index, now.event.names));
  if (!paid || !showsInterest(now)) return;
  const axis = markedAxis(now.levels);
  return { axis, sign: Math.sign(now.levels[axis]), firstTurn: turn, lastTurn: turn + POLICY.arc_turns };
}

function whyNoUpdate(context: Context): NoUpdateReason {
  const { now, held } = context;
  const { explicit, implicit } = now.event.observed_feedback;
  const { stance, remark } = now.words;
  if (now.outlier || now.contradicted) return "likely_noise";
  const asked = remark === "confusing" ? "recap" : remark === "repetitive" ? "vary" : undefined;
  const known = stance ? isHeeded(context) : held.some(({ operation }) => operation === asked);
  if (known) return "already_known";
  if (stance || explicit.stated_preferences.length > 0) return "insufficient_evidence";
  if (remark || explicit.comment !== null) return "not_about_taste";
  return explicit.rating !== null || explicit.like || implicit.fast_swipe
    ? "insufficient_evidence"
    : "no_signal";
}
