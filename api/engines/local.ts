import { Piscina } from "piscina";
import * as z from "zod";
import { messageOf } from "../../core/errors.ts";
import { LOCATION_VARIABLE, type Location } from "../../core/io/store/location.ts";
import { readJson } from "../../core/io/store/objects.ts";
import type { Store } from "../../core/io/store/store.ts";
import { problemsOfCaught } from "../../core/runs/caught.ts";
import { FUNCTIONS, PLAN } from "../../core/runs/stack.ts";
import { SPLIT } from "../../core/stages/split/stage.ts";
import { FUNCTION_SECONDS, type Machine, workflow } from "../../functions/workflow.ts";
import type { Problem } from "../../schemas/problem.ts";
import type { Execution } from "../../schemas/run.ts";
import { HANDLERS, WORKER } from "../paths.ts";
import { runMachine } from "./strict-machine.ts";
import type { Invocation, Reply } from "./worker.ts";

/** Of a stage that mostly waits. */
const BATCHES_A_WORKER = 4;

/** A laptop may be slower than Lambda, or asleep, and nothing kills its tasks. */
const TIMEOUT_SECONDS = 7 * 24 * 3600;

export function localWorkflow(workers: number): Machine {
  return workflow({
    resource: (name) => name,
    workBucket: "local",
    concurrency: (stage) => workers * (stage.waits ? BATCHES_A_WORKER : 1),
    timeoutSeconds: TIMEOUT_SECONDS,
  });
}

export type Workers = Piscina<Invocation, Reply>;

/** They load the first handlers while the operator's files are hashed. The caller destroys them. */
export function startWorkers(location: Location, workers: number): Workers {
  const pool: Workers = new Piscina({
    filename: WORKER.href,
    minThreads: workers,
    maxThreads: workers,
    concurrentTasksPerWorker: BATCHES_A_WORKER,
    // With atomics a worker sleeps between tasks, and so would the I/O of its other tasks.
    atomics: "disabled",
    env: { ...process.env, [LOCATION_VARIABLE]: JSON.stringify(location) } as Record<string, string>,
    workerData: [PLAN, SPLIT].map(({ name }) => bundleOf(name)),
  });
  // A worker that dies fails its tasks, and they report it.
  pool.on("error", () => undefined);
  return pool;
}

function bundleOf(name: string): string {
  return new URL(`${name}.mjs`, HANDLERS).href;
}

/** The same definition and bundles as on AWS, in worker threads. It resolves as `AwsEngine.follow` does. */
export async function executeLocally(
  store: Store,
  pool: Workers,
  execution: Execution,
  stopped: AbortSignal,
): Promise<Problem[]> {
  // Every write is atomic, so the tasks in flight can simply end with their threads.
  let destroyed: Promise<void> | undefined;
  const destroy = (): Promise<void> => (destroyed ??= pool.destroy());
  stopped.addEventListener("abort", destroy);
  const invoker =
    (name: string) =>
    async (event: unknown): Promise<Reply> => {
      try {
        stopped.throwIfAborted();
        return await pool.run({ bundle: bundleOf(name), event, timeoutMs: FUNCTION_SECONDS * 1000 });
      } catch (error) {
        return {
          error: { errorType: "WorkerDied", errorMessage: `${name}: ${messageOf(error)}`, trace: [] },
        };
      }
    };
  try {
    const ending = await runMachine(localWorkflow(pool.maxThreads), execution, {
      functions: Object.fromEntries(FUNCTIONS.map(({ name }) => [name, invoker(name)])),
      readItems: (key) => readJson(store, key, z.array(z.unknown())),
    });
    stopped.throwIfAborted();
    return "error" in ending ? problemsOfCaught(ending.error) : [];
  } finally {
    await destroy();
  }
}
