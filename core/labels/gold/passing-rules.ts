import { AXES } from "../../../schemas/novels.ts";
import type { Update } from "../../../schemas/updates.ts";
import { CONTINUITY, markedAxis } from "../../feedback/levels.ts";
import type { WeighedTurn } from "./beliefs.ts";
import { type Context, directionOf, isAnswer, isTasteUpdate, signOf } from "./context.ts";
import { POLICY } from "./policy.ts";
import { inScope } from "./scopes.ts";

const MAX_OPEN_THREADS = 3;

function confidenceOf(reported: boolean): number {
  return reported ? POLICY.reported_confidence : POLICY.inferred_confidence;
}

export function showsInterest({ event, surprise, outlier, words }: WeighedTurn): boolean {
  const { favorite } = event.observed_feedback.explicit;
  return words.remark === "good_payoff" || favorite === true || (!outlier && surprise >= POLICY.dislike_z);
}

function showsDislike({ event, surprise, outlier }: WeighedTurn): boolean {
  return event.observed_feedback.implicit.fast_swipe === true || (!outlier && surprise <= -POLICY.dislike_z);
}

/** Planner: tracks a named hook that the reader cares about, and drops a thread that this chapter paid. */
export function updatePlanner({ now, turn, held, issue }: Context): void {
  const { hook, names } = now.event;
  const target = "planner.open_threads";
  const threads = held.filter((update) => update.target === target);
  const paid = threads.filter(({ thread }) => names.includes(thread));
  const reported = now.words.remark === "want_next";
  const cares = reported || (hook.strength >= POLICY.hook_strength && showsInterest(now));
  const tracks = cares && hook.thread !== "" && threads.length - paid.length < MAX_OPEN_THREADS;
  const renewed = tracks ? paid.find(({ thread }) => thread === hook.thread) : undefined;
  if (tracks) {
    issue({
      target,
      operation: "schedule_payoff",
      thread: hook.thread,
      scope: "with_thread",
      anti_scope: "without_thread",
      ttl: "until_paid_or_due",
      expires_turn: turn + POLICY.due_turns,
      layer: "arc",
      confidence: confidenceOf(reported),
      evidence: [turn],
      replaces: renewed ? [renewed.id] : [],
    });
  }
  for (const { id, thread } of paid) {
    if (id === renewed?.id) continue;
    issue({
      target,
      operation: "retire",
      thread,
      ttl: "immediate",
      layer: "arc",
      confidence: 1,
      evidence: [turn],
      replaces: [id],
    });
  }
}

/** Retriever: the reader says that they are lost, or lingers or rereads where the cast has just changed. */
export function updateRetriever({ now, turn, held, issue }: Context): void {
  const reported = now.words.remark === "confusing";
  const struggles = now.longDwell || now.event.observed_feedback.implicit.reread;
  if (!reported && !(struggles && now.levels[CONTINUITY] >= POLICY.risk_level)) return;
  if (held.some(({ target }) => target === "retriever.recap")) return;
  issue({
    target: "retriever.recap",
    operation: "recap",
    scope: "high_continuity_risk",
    anti_scope: "low_continuity_risk",
    ttl: "few_turns",
    expires_turn: turn + POLICY.few_turns,
    layer: "transient",
    confidence: confidenceOf(reported),
    evidence: [turn],
  });
}

/** Generator: dislike after a run of chapters that lean one way, unless a known distaste explains it. */
export function updateGenerator({ now, turn, beliefs, held, issue }: Context): void {
  const reported = now.words.remark === "repetitive";
  if (turn < POLICY.run_length || !(reported || showsDislike(now))) return;
  if (held.some(({ operation }) => operation === "vary")) return;
  const run = beliefs.weighed.slice(-POLICY.run_length);
  const leans = now.levels.map((level, axis) => {
    const usual = beliefs.usualLevel(axis);
    const side = Math.sign(level - usual);
    const { stance } = now.words;
    const disliked = !reported && -side * beliefs.z(axis, now.scene) >= POLICY.add_z;
    const wantsMore = stance?.axis === axis && !stance.liked && stance.sign === side;
    if (axis === CONTINUITY || disliked || wantsMore) return 0;
    let least = Number.POSITIVE_INFINITY;
    for (const { levels } of run) least = Math.min(least, side * (levels[axis] - usual));
    return side * Math.max(0, least);
  });
  const axis = markedAxis(leans);
  if (Math.abs(leans[axis]) < (reported ? POLICY.reported_run_level : POLICY.run_level)) return;
  issue({
    target: "generator.variety",
    operation: "vary",
    axis: AXES[axis],
    direction: directionOf(-leans[axis]),
    scope: "all_scenes",
    ttl: "few_turns",
    expires_turn: turn + POLICY.few_turns,
    layer: "transient",
    confidence: confidenceOf(reported),
    evidence: run.map(({ event }) => event.turn),
  });
}

/** Whether an update in force already gives this chapter what the turn's words ask for. */
export function isHeeded({ now, held }: Context): boolean {
  const { stance } = now.words;
  return held.some(
    (update) =>
      (isTasteUpdate(update) || isAnswer(update)) &&
      stance &&
      update.axis === AXES[stance.axis] &&
      signOf(update) === stance.sign &&
      inScope(update, now.event),
  );
}

/** Generator: a complaint is answered for a few turns, unless a rule or one of the turn's `updates` sees to it. */
export function answerComplaint(context: Context, updates: Update[]): void {
  const { now, turn, held, issue } = context;
  const { stance } = now.words;
  if (!stance || stance.liked || isHeeded(context)) return;
  const axis = AXES[stance.axis];
  if (updates.some((update) => update.axis === axis && update.operation !== "retire")) return;
  issue({
    target: "generator.variety",
    operation: "add_or_increase_weight",
    axis,
    direction: directionOf(stance.sign),
    scope: "all_scenes",
    ttl: "few_turns",
    expires_turn: turn + POLICY.few_turns,
    layer: "transient",
    confidence: POLICY.reported_confidence,
    evidence: [turn],
    replaces: held.filter((update) => isAnswer(update) && update.axis === axis).map(({ id }) => id),
  });
}

/** Drops a question once the reader speaks to its axis, and asks when words clash with behaviour or a rule. */
export function updateQuestions({ now, turn, held, log, issue }: Context, settled: boolean): void {
  const { stance } = now.words;
  const stated = now.event.observed_feedback.explicit.stated_preferences;
  if (!stance && stated.length === 0) return;
  const shared = { target: "memory.pending", layer: "transient" } as const;
  const axis = stance && AXES[stance.axis];
  const pending = held.find(({ target }) => target === "memory.pending");
  if (
    pending &&
    ((pending.axis === axis && !now.contradicted) || stated.some((s) => s.axis === pending.axis))
  ) {
    const ended = { axis: pending.axis, replaces: [pending.id], confidence: 1 };
    issue({ ...shared, ...ended, evidence: [turn], operation: "retire", ttl: "immediate" });
  }
  if (!stance || pending || settled) return;
  const clashes =
    now.opposed &&
    held.some((rule) => isTasteUpdate(rule) && rule.axis === axis && signOf(rule) !== stance.sign);
  if (!clashes && !(now.contradicted && !now.words.soundsSarcastic)) return;
  const asked = log.findLast(({ operation }) => operation === "ask_user");
  if (asked && turn - asked.evidence[0] < POLICY.ask_gap_turns) return;
  issue({
    ...shared,
    evidence: [turn],
    operation: "ask_user",
    axis,
    ttl: "until_answered",
    expires_turn: turn + POLICY.few_turns,
    confidence: POLICY.inferred_confidence,
  });
}
