import { Piscina } from "piscina";
import * as z from "zod";
import { messageOf } from "../../core/errors.ts";
import { LOCATION_VARIABLE, type Location } from "../../core/io/store/location.ts";
import { readJson } from "../../core/io/store/objects.ts";
import type { Store } from "../../core/io/store/store.ts";
import { problemsOfCaught } from "../../core/runs/caught.ts";
import { FUNCTION_SECONDS, type Machine, workflow } from "../../functions/workflow.ts";
import { FUNCTIONS, type Stage } from "../../schemas/run.ts";
import { HANDLERS, WORKER } from "../paths.ts";
import type { Engine } from "./engine.ts";
import { runMachine } from "./strict-machine.ts";
import type { Invocation, Reply } from "./worker.ts";

/** These stages mostly wait for the network or the disk, so a worker takes several of their batches. */
const WAITING_STAGES: readonly Stage[] = ["fetch", "upload"];
const BATCHES_A_WORKER = 4;

/** A laptop may be slower than Lambda, or asleep, and nothing kills its tasks. */
const TIMEOUT_SECONDS = 7 * 24 * 3600;

export function localWorkflow(workers: number): Machine {
  return workflow({
    resource: (name) => name,
    workBucket: "local",
    concurrency: (stage) => workers * (WAITING_STAGES.includes(stage) ? BATCHES_A_WORKER : 1),
    timeoutSeconds: TIMEOUT_SECONDS,
  });
}

/** The same definition and bundles as on AWS, in worker threads. */
export function localEngine(location: Location, store: Store, workers: number): Engine {
  return {
    async execute(execution) {
      const pool = new Piscina<Invocation, Reply>({
        filename: WORKER.href,
        minThreads: workers,
        maxThreads: workers,
        concurrentTasksPerWorker: BATCHES_A_WORKER,
        // With atomics a worker sleeps between tasks, and so would the I/O of its other tasks.
        atomics: "disabled",
        env: { ...process.env, [LOCATION_VARIABLE]: JSON.stringify(location) } as Record<string, string>,
      });
      // A worker that dies fails its tasks, and they report it.
      pool.on("error", () => undefined);
      const invoker = (name: string) => (event: unknown) =>
        pool
          .run({ bundle: new URL(`${name}.mjs`, HANDLERS).href, event, timeoutMs: FUNCTION_SECONDS * 1000 })
          .catch((error: unknown) => ({
            error: { errorType: "WorkerDied", errorMessage: `${name}: ${messageOf(error)}`, trace: [] },
          }));
      try {
        const ending = await runMachine(localWorkflow(workers), execution, {
          functions: Object.fromEntries(FUNCTIONS.map((name) => [name, invoker(name)])),
          readItems: (key) => readJson(store, key, z.array(z.unknown())),
        });
        return "error" in ending ? problemsOfCaught(ending.error) : [];
      } finally {
        await pool.destroy();
      }
    },
  };
}
