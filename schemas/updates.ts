import * as z from "zod";
import { Count, Share } from "./common.ts";
import { Direction } from "./feedback.ts";
import { AXES } from "./novels.ts";

export const Component = z.enum(["memory", "critic", "planner", "retriever", "generator"]);
export type Component = z.infer<typeof Component>;

export const Target = z.enum([
  "memory.preferences",
  "memory.pending",
  "critic.checklist",
  "planner.open_threads",
  "retriever.recap",
  "generator.variety",
]);
export type Target = z.infer<typeof Target>;

export const Operation = z.enum([
  "add_or_increase_weight",
  "supersede",
  "roll_back",
  "ask_user",
  "schedule_payoff",
  "recap",
  "vary",
  "retire",
]);
export type Operation = z.infer<typeof Operation>;

/** Each is a predicate on a chapter: see core/labels/gold/scopes.ts. */
export const Scope = z.enum([
  "none",
  "all_scenes",
  "conflict_scenes",
  "social_scenes",
  "quiet_scenes",
  "outside_conflict_scenes",
  "outside_social_scenes",
  "outside_quiet_scenes",
  "with_thread",
  "without_thread",
  "high_continuity_risk",
  "low_continuity_risk",
]);
export type Scope = z.infer<typeof Scope>;

export const Lifetime = z.enum([
  "until_contradicted",
  "until_arc_resolution",
  "until_paid_or_due",
  "until_answered",
  "few_turns",
  "immediate",
]);
export type Lifetime = z.infer<typeof Lifetime>;

export const Layer = z.enum(["stable", "contextual", "arc", "transient"]);
export type Layer = z.infer<typeof Layer>;

export const NoUpdateReason = z.enum([
  "",
  "no_signal",
  "insufficient_evidence",
  "likely_noise",
  "not_about_taste",
  "already_known",
]);
export type NoUpdateReason = z.infer<typeof NoUpdateReason>;

export const Update = z.strictObject({
  id: z.string().describe("Unique within a trajectory."),
  target: Target.describe("The component of the agent, a dot, and its part."),
  operation: Operation,
  axis: z.enum([...AXES, "none"]),
  direction: z.enum([...Direction.options, "none"]).describe("What to give the reader on that axis."),
  thread: z.string().describe("The name that a planner update waits for, or an empty string."),
  scope: Scope.describe("The chapters that the update applies to."),
  anti_scope: Scope.describe("The chapters that it must be kept away from."),
  ttl: Lifetime,
  expires_turn: Count.describe("The last turn that it is in force, or 0 if no turn ends it."),
  layer: Layer.describe("How deep the preference is taken to lie."),
  confidence: Share,
  evidence: z.array(z.int().positive()).describe("The turns that support it, none later than this one."),
  replaces: z.array(z.string()).describe("Ids of the earlier updates that it ends."),
});
export type Update = z.infer<typeof Update>;

const InForce = z.array(Update);
export const AgentState = z.strictObject({
  memory: InForce,
  critic: InForce,
  planner: InForce,
  retriever: InForce,
  generator: InForce,
});
export type AgentState = z.infer<typeof AgentState>;

export const Probes = z.strictObject({
  positive: z.array(z.string()).describe("Later chapters that the update should favour."),
  anti_probe: z.array(z.string()).describe("Later chapters that it must not make worse."),
  neutral: z.array(z.string()).describe("Later chapters that it should not move."),
});
export type Probes = z.infer<typeof Probes>;
