// A run as an execution of the deployed state machine. The run's id is the execution's name.

import { setTimeout as sleep } from "node:timers/promises";
import {
  DescribeExecutionCommand,
  type DescribeExecutionOutput,
  type ExecutionStatus,
  RedriveExecutionCommand,
  StartExecutionCommand,
  StopExecutionCommand,
} from "@aws-sdk/client-sfn";
import { Failure } from "../../core/errors.ts";
import type { S3Location } from "../../core/io/store/location.ts";
import { parsedAs } from "../../core/io/store/objects.ts";
import { nameOf } from "../../core/io/store/s3-errors.ts";
import { problemsOfCaught } from "../../core/runs/caught.ts";
import { executionArn } from "../../core/runs/stack.ts";
import { type RunState, stoppedProblem } from "../../core/runs/state.ts";
import type { Problem } from "../../schemas/problem.ts";
import { Execution } from "../../schemas/run.ts";
import { explainAws, findStack, type Stack } from "./aws-stack.ts";

/** `obstacle` says why it could not be redriven, and `redrives` how often it has been. */
type ExecutionReport = { state: RunState; problems: Problem[]; redrives: number; obstacle?: string };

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
  follow(run: string, redrives?: number): Promise<Problem[]>;
  redrive(run: string): Promise<void>;
  stop(run: string): Promise<void>;
};

const POLL_MS = 1000;

const STATES: Record<ExecutionStatus, RunState> = {
  RUNNING: "running",
  PENDING_REDRIVE: "running",
  SUCCEEDED: "succeeded",
  FAILED: "failed",
  TIMED_OUT: "failed",
  ABORTED: "stopped",
};

export async function awsEngine(stage: string | undefined): Promise<AwsEngine> {
  const stack = await findStack(stage);
  const { arn, client } = stack;
  return {
    stage: stack.stage,
    location: stack.location,
    assertCode: (code) => assertCode(stack, code),
    async start(execution) {
      const input = { stateMachineArn: arn, name: execution.run, input: JSON.stringify(execution) };
      await client.send(new StartExecutionCommand(input)).catch(explainAws(`start ${arn}`));
    },
    describe: (run) => describe(stack, run),
    follow: (run, redrives = 0) => follow(stack, run, redrives),
    async redrive(run) {
      const input = { executionArn: executionArn(arn, run) };
      await client.send(new RedriveExecutionCommand(input)).catch(explainAws(`resume run ${run}`));
    },
    async stop(run) {
      const input = { executionArn: executionArn(arn, run), cause: "novel-feedback stop" };
      await client.send(new StopExecutionCommand(input)).catch(explainAws(`stop run ${run}`));
    },
  };
}

function assertCode({ stage, code: deployed }: Stack, code: string): void {
  if (code === deployed) return;
  throw new Failure(
    "code_mismatch",
    `stage ${stage} runs code ${deployed.slice(0, 12)}, but this command is ${code.slice(0, 12)}`,
    {
      hint: `Nothing was started. Run \`npx sst deploy --stage ${stage}\` with this version, or use the one that was deployed.`,
    },
  );
}

async function describe(
  { arn, client, stage, code }: Stack,
  run: string,
): Promise<ExecutionReport | undefined> {
  try {
    const command = new DescribeExecutionCommand({ executionArn: executionArn(arn, run) });
    const described = await client.send(command);
    const { status = "RUNNING", error, cause, redriveCount = 0 } = described;
    const known = { state: STATES[status], redrives: redriveCount, obstacle: obstacleOf(described, code) };
    if (known.state === "stopped") return { ...known, problems: [stoppedProblem(run)] };
    if (known.state !== "failed") return { ...known, problems: [] };
    return { ...known, problems: problemsOfCaught({ Error: error ?? "States.Timeout", Cause: cause }) };
  } catch (error) {
    if (nameOf(error) === "ExecutionDoesNotExist") return undefined;
    const hint = `The run may still be going: see \`novel-feedback status ${run} --aws --stage ${stage}\`.`;
    return explainAws(`read the state of run ${run}`, hint)(error);
  }
}

function obstacleOf(described: DescribeExecutionOutput, deployed: string): string | undefined {
  if (parsedAs(Execution, described.input ?? "")?.code !== deployed)
    return "other code has been deployed since";
  return described.redriveStatus === "NOT_REDRIVABLE"
    ? `Step Functions says: ${described.redriveStatusReason}`
    : undefined;
}

/** Step Functions is eventually consistent, so for a few polls a new execution or redrive may not show. */
const MAX_MISSES = 30;

async function follow(stack: Stack, run: string, redrives: number): Promise<Problem[]> {
  for (let misses = 0; misses < MAX_MISSES; await sleep(POLL_MS)) {
    const report = await describe(stack, run);
    if (!report || report.redrives < redrives) misses++;
    else if (report.state !== "running") return report.problems;
  }
  throw new Failure("aws_failed", `${executionArn(stack.arn, run)} does not exist`, {
    hint: "The stack may have been removed. Deploy it, then build again.",
  });
}
