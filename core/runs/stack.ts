// What stacks/ and the CLI must agree on: how a deployed stack is found, and the shape that its cost follows.

import * as z from "zod";
import { Sha256 } from "../../schemas/common.ts";
import type { Stage } from "../stages/stage.ts";
import { STAGES } from "../stages/stages.ts";

/** The state machine's name is this and the SST stage. */
export const STACK_PREFIX = "novel-feedback-";

/** The stack's outputs, as tags of its state machine. */
export const StackTags = z.object({
  "novel-feedback:raw": z.string(),
  "novel-feedback:work": z.string(),
  "novel-feedback:releases": z.string(),
  /** A stack of an earlier version has none. */
  "novel-feedback:personal": z.string().optional(),
  "novel-feedback:code": Sha256,
});
export type StackTags = z.infer<typeof StackTags>;

/** Lambda gives one whole processor at this size, and only `train` can use more than one. */
const ONE_PROCESSOR_MB = 1769;

/** The most that a new AWS account may ask for. */
const LARGE_MB = 3008;

export type Deployed = Pick<Stage, "name" | "large" | "secrets"> & { diskMb?: number };

export const PLAN: Deployed = { name: "plan", large: true };

export const FUNCTIONS: Deployed[] = [PLAN, ...STAGES];

/** Of the files beside an uploaded manifest. One call must download, hash and store them. */
export const MAX_UPLOADED_BYTES = 4e9;

export const MANIFEST_SUFFIXES = [".yaml", ".yml"];

/** These two are called by events on AWS, and never by the state machine. */
export const START: Deployed = { name: "start", large: true, diskMb: 5120 };
export const ANNOUNCE: Deployed = { name: "announce" };

/** Holds a `Deployment` as JSON, for those two. */
export const DEPLOYMENT_VARIABLE = "NOVEL_FEEDBACK_DEPLOYMENT";

/** The SST stage, and the arns of the state machine and of the topic of builds. */
const Deployment = z.object({ stage: z.string(), machine: z.string(), topic: z.string() });

export function deployment(): z.infer<typeof Deployment> {
  return Deployment.parse(JSON.parse(process.env[DEPLOYMENT_VARIABLE] ?? "null"));
}

export function memoryMb({ large }: Deployed): number {
  return large ? LARGE_MB : ONE_PROCESSOR_MB;
}

/** The arn of a run's execution, from that of the state machine. */
export function executionArn(stateMachineArn: string, run: string): string {
  return `${stateMachineArn.replace(":stateMachine:", ":execution:")}:${run}`;
}
