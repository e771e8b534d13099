// An engine runs the state machine. Progress and results are read from the store, the same way for both.

import type { S3Location } from "../../core/io/store/location.ts";
import type { RunState } from "../../core/runs/state.ts";
import type { Problem } from "../../schemas/problem.ts";
import type { Execution } from "../../schemas/run.ts";

export type ExecutionReport = { state: RunState; problems: Problem[] };

/** A deployed stack. Its executions go on without the process that started them. */
export type AwsEngine = {
  stage: string;
  location: S3Location;
  /** Refuses a version of the code that is not the deployed one. */
  assertCode(code: string): void;
  start(execution: Execution): Promise<void>;
  /** Undefined for a run that was never started, or that AWS has forgotten. */
  describe(run: string): Promise<ExecutionReport | undefined>;
  /** Resolves when the execution has ended: with nothing, or with what the engine knows of its failure. */
  follow(run: string): Promise<Problem[]>;
  stop(run: string): Promise<void>;
};
