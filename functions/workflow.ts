// The one state machine. Step Functions runs it on AWS, and api/engines/local.ts on a laptop.

import { keys } from "../core/io/store/layout.ts";
import { START_OVER } from "../core/runs/start-over.ts";
import type { Stage } from "../core/stages/stage.ts";
import { STAGES } from "../core/stages/stages.ts";

export type State = { Type: string; [field: string]: unknown };
export type Machine = { StartAt: string; States: Record<string, State>; [field: string]: unknown };

export type WorkflowOptions = {
  /** The ARN of a function. */
  resource(name: string): string;
  workBucket: string;
  /** How many batches of a stage run at once. */
  concurrency(stage: Stage): number;
  /** After this long a state gives up on a function that has not answered. */
  timeoutSeconds: number;
};

/** Lambda's limit. Tasks that can outlast it save their progress in time, on both engines. */
export const FUNCTION_SECONDS = 900;

const RETRY = [
  {
    ErrorEquals: [
      "Transient",
      "Lambda.ServiceException",
      "Lambda.AWSLambdaException",
      "Lambda.SdkClientException",
      "Lambda.ClientExecutionTimeoutException",
    ],
    IntervalSeconds: 1,
    BackoffRate: 2,
    MaxAttempts: 4,
    JitterStrategy: "FULL",
  },
  // Throttling ends only when other functions do, and they may run for fifteen minutes.
  {
    ErrorEquals: ["Lambda.TooManyRequestsException"],
    IntervalSeconds: 2,
    BackoffRate: 2,
    MaxDelaySeconds: 120,
    MaxAttempts: 30,
    JitterStrategy: "FULL",
  },
];

const EXECUTION = { "run.$": "$.run", "code.$": "$.code" };

export function workflow(options: WorkflowOptions): Machine {
  const States: Machine["States"] = {};
  for (const [i, stage] of STAGES.entries()) {
    const { name } = stage;
    const Next = i + 1 < STAGES.length ? `Plan ${STAGES[i + 1].name}` : "Finish";
    const work =
      stage.batches === 1 ? call(name, options) : fanOut(name, options.concurrency(stage), options);
    States[`Plan ${name}`] = { ...planBefore(name, options), Next: name };
    States[name] = { ...work, ResultPath: null, Catch: catchAll("build"), Next };
  }
  States.Finish = { ...planBefore("end", options), End: true };
  const StartAt = `Plan ${STAGES[0].name}`;
  States["Start over"] = {
    ...call("plan", options),
    Parameters: { ...EXECUTION, start_over: true },
    Catch: catchAll("build"),
    Next: StartAt,
  };
  // It ends the execution by failing itself, since a redrive would only enter a Fail state again.
  States["Report build failure"] = {
    ...call("plan", options),
    Parameters: { ...EXECUTION, "error.$": "$.error", ends: true },
    ResultPath: null,
    Next: StartAt,
  };
  return { Comment: "Builds one release of a novel-feedback data set.", StartAt, States };
}

function call(name: string, { resource, timeoutSeconds }: WorkflowOptions): State {
  return { Type: "Task", Resource: resource(name), TimeoutSeconds: timeoutSeconds, Retry: RETRY };
}

function planBefore(before: string, options: WorkflowOptions): State {
  const Catch = [
    { ErrorEquals: [START_OVER], ResultPath: "$.error", Next: "Start over" },
    ...catchAll("build"),
  ];
  return { ...call("plan", options), Parameters: { ...EXECUTION, before }, Catch };
}

/** One child execution a batch. It calls the stage's function until the batch is done. */
function fanOut(stage: string, MaxConcurrency: number, options: WorkflowOptions): State {
  const [run, finished, done] = [`Run ${stage}`, `Is ${stage} batch done`, `Done ${stage}`];
  return {
    Type: "Map",
    ItemReader: {
      Resource: "arn:aws:states:::s3:getObject",
      ReaderConfig: { InputType: "JSON" },
      Parameters: { Bucket: options.workBucket, "Key.$": "$.batches" },
    },
    // Without a writer the children's outputs would be collected into one payload.
    ResultWriter: {
      Resource: "arn:aws:states:::s3:putObject",
      Parameters: { Bucket: options.workBucket, Prefix: keys.mapResults },
    },
    MaxConcurrency,
    ItemProcessor: {
      ProcessorConfig: { Mode: "DISTRIBUTED", ExecutionType: "STANDARD" },
      StartAt: run,
      States: {
        [run]: { ...call(stage, options), Catch: catchAll(stage), Next: finished },
        [finished]: {
          Type: "Choice",
          Choices: [{ Variable: "$.done", BooleanEquals: true, Next: done }],
          Default: run,
        },
        [done]: { Type: "Succeed" },
        // A child reports its own failure, because its parent learns only that some child failed.
        ...failing(stage, options),
      },
    },
  };
}

function catchAll(scope: string): object[] {
  return [{ ErrorEquals: ["States.ALL"], ResultPath: "$.error", Next: `Report ${scope} failure` }];
}

function failing(scope: string, options: WorkflowOptions): Machine["States"] {
  const Next = `Fail ${scope}`;
  return {
    [`Report ${scope} failure`]: {
      ...call("plan", options),
      Parameters: { ...EXECUTION, "error.$": "$.error" },
      ResultPath: null,
      // If not even the report can be written, the first error is still the one to end with.
      Catch: [{ ErrorEquals: ["States.ALL"], ResultPath: null, Next }],
      Next,
    },
    [Next]: { Type: "Fail", ErrorPath: "$.error.Error", CausePath: "$.error.Cause" },
  };
}
