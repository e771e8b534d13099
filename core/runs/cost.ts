// What a run costs on AWS, from its tasks: foreseen by a dry run, or recorded by a real one on either engine.

import * as z from "zod";
import { keys } from "../io/store/layout.ts";
import { findJson } from "../io/store/objects.ts";
import type { Store } from "../io/store/store.ts";
import { sumOf } from "../math/numbers.ts";
import type { Stage } from "../stages/stage.ts";
import { STAGES } from "../stages/stages.ts";
import { readRecords } from "./records.ts";
import { memoryMb, PLAN } from "./stack.ts";

/** AWS's list prices in us-east-1, in dollars, for Lambda on arm64, standard workflows and standard storage. */
const USD = {
  gbSecond: 0.0000133334,
  invocation: 0.2 / 1e6,
  transition: 0.025 / 1000,
  put: 0.005 / 1000,
  get: 0.0004 / 1000,
  gbMonth: 0.023,
};

/** Assumed: a cold start, and reading the task list. */
const SECONDS_A_CALL = 0.5;

/** A child execution's start, Task, Choice and Succeed, and the Map's own step for it. */
const TRANSITIONS_A_BATCH = 5;

/** A stage's plan and its Map or Task. */
const TRANSITIONS_A_STAGE = 2;

/** Assumed. A listing is priced as a PUT, and a reused task writes only its record. */
const REQUESTS = {
  run: { puts: 12, gets: 12 },
  reused: { puts: 1, gets: 12 },
  plan: { puts: 8, gets: 9 },
};

/** `seconds` is the time of all the stage's tasks together, and `batches` how many calls share them. */
export type StageWork = { stage: Stage; run: number; reused: number; batches: number; seconds: number };

export type Cost = {
  usd: number;
  lambda: { usd: number; gb_seconds: number; invocations: number };
  step_functions: { usd: number; transitions: number };
  s3_requests: { usd: number; puts: number; gets: number };
};

export const PRICE_ASSUMPTIONS = [
  "List prices of us-east-1, with no free tier, retries, logs or downloads by readers.",
  `Each call takes ${SECONDS_A_CALL} s beyond its tasks, and a task that runs makes ${REQUESTS.run.puts} writes and ${REQUESTS.run.gets} reads.`,
];

export function costOf(stages: StageWork[]): Cost {
  const gigabytes = (deployed: typeof PLAN): number => memoryMb(deployed) / 1024;
  // One before each stage, and one at the end.
  const plans = stages.length + 1;
  const requests = (kind: "puts" | "gets"): number =>
    plans * REQUESTS.plan[kind] +
    sumOf(stages, ({ run, reused }) => run * REQUESTS.run[kind] + reused * REQUESTS.reused[kind]);

  const invocations = plans + sumOf(stages, ({ batches }) => batches);
  const gb_seconds =
    plans * SECONDS_A_CALL * gigabytes(PLAN) +
    sumOf(stages, ({ stage, seconds, batches }) => (seconds + batches * SECONDS_A_CALL) * gigabytes(stage));
  const transitions =
    plans * TRANSITIONS_A_STAGE +
    sumOf(stages, ({ stage, batches }) => (stage.batches === 1 ? 0 : batches * TRANSITIONS_A_BATCH));
  const [puts, gets] = [requests("puts"), requests("gets")];

  const lambda = { usd: gb_seconds * USD.gbSecond + invocations * USD.invocation, gb_seconds, invocations };
  const step_functions = { usd: transitions * USD.transition, transitions };
  const s3_requests = { usd: puts * USD.put + gets * USD.get, puts, gets };
  return { usd: lambda.usd + step_functions.usd + s3_requests.usd, lambda, step_functions, s3_requests };
}

export function monthlyStorageUsd(bytes: number): number {
  return (bytes / 2 ** 30) * USD.gbMonth;
}

/** The stages that a run has begun, for `costOf`. A task that took several calls is timed by its last. */
export async function recordedWork(store: Store, run: string): Promise<StageWork[]> {
  const stages: StageWork[] = [];
  for (const stage of STAGES) {
    const batches = await findJson(store, keys.batches(run, stage.name), z.array(z.unknown()));
    if (!batches) continue;
    const records = await readRecords(store, run, stage.name);
    const reused = records.filter(({ status }) => status === "reused").length;
    const seconds = sumOf(records, ({ wall_ms }) => wall_ms) / 1000;
    stages.push({ stage, run: records.length - reused, reused, batches: batches.length, seconds });
  }
  return stages;
}

export function dollars(usd: number): string {
  return `$${usd.toFixed(usd < 0.1 ? 4 : 2)}`;
}
