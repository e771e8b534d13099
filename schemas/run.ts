import * as z from "zod";
import { Count, Output, Sha256 } from "./common.ts";
import { Problem } from "./problem.ts";

/** Also the Step Functions execution's name. */
export const RunId = z.string().regex(/^[A-Za-z0-9_-]{1,80}$/, "is not a run's id");

/** An execution's input. `code` is the hash of all handler bundles that the CLI was built with. */
export const Execution = z.object({ run: RunId, code: Sha256 });
export type Execution = z.infer<typeof Execution>;

/** What a Catch hands on. For a function's own error, `Cause` is JSON with its `errorMessage`. */
export const CaughtError = z.object({ Error: z.string().nullish(), Cause: z.string().nullish() });
export type CaughtError = z.infer<typeof CaughtError>;

export const PlanInput = z.union([
  Execution.extend({ before: z.string() }),
  // `ends` is set where the error ends the whole run, and not only one of a Map's children.
  Execution.extend({ error: CaughtError, ends: z.boolean().optional() }),
  Execution.extend({ start_over: z.literal(true) }),
]);
export type PlanInput = z.infer<typeof PlanInput>;

/**
 * A stage function's input and output: the tasks that lie between two offsets of the stage's task list.
 * A function that runs out of time answers with what is left, and is called again.
 */
export const Batch = Execution.extend({ start: Count, end: Count, done: z.boolean() });
export type Batch = z.infer<typeof Batch>;

/** Whom a task is for, and whom to name in its errors. It is not part of the task's key. */
export const About = z.object({ source: z.string().optional(), file: z.string().optional() });
export type About = z.infer<typeof About>;

/** One line of a stage's task list. */
export const PlannedTask = z.object({
  index: Count,
  about: About,
  /** The digest of what its result depends on. */
  identity: Sha256,
  input: z.unknown(),
  /** The source in whose folder under personal/ it writes. */
  personal: z.string().optional(),
  /** The run has started over, so an earlier result is hashed before it is reused. */
  rehash: z.boolean(),
});
export type PlannedTask = z.infer<typeof PlannedTask>;

export const StagePlan = z.object({ total: Count });

export const TaskStatus = z.enum(["run", "reused", "failed"]);
export type TaskStatus = z.infer<typeof TaskStatus>;

export const TaskRecord = z.object({
  index: Count,
  about: About,
  status: TaskStatus,
  /** The folder of the task's marker and outputs. */
  folder: z.string(),
  wall_ms: Count,
  /** The process's peak resident memory so far. Local workers share one process. */
  peak_rss_bytes: Count,
  result: z.unknown().optional(),
  problems: z.array(Problem).optional(),
});
export type TaskRecord = z.infer<typeof TaskRecord>;

/** Written last by a task: while it and its outputs exist, the task need not run again. */
export const Marker = z.object({
  result: z.unknown(),
  outputs: z.array(Output),
});
export type Marker = z.infer<typeof Marker>;

/** `omitted` counts the problems past the first hundreds, which are left in the task records. */
export const RunFailure = z.object({ problems: z.array(Problem), omitted: Count });
export type RunFailure = z.infer<typeof RunFailure>;
