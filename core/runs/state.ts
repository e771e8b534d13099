import type { Problem } from "../../schemas/problem.ts";
import { Request } from "../../schemas/request.ts";
import { RunId } from "../../schemas/run.ts";
import { compareText } from "../digest.ts";
import { Failure } from "../errors.ts";
import { keys } from "../io/store/layout.ts";
import { findJson, unlessDamaged } from "../io/store/objects.ts";
import type { Store } from "../io/store/store.ts";
import { isDriven, isStopRequested } from "./heartbeat.ts";

/** An interrupted run ended without a word: its process was killed, or its machine went away. */
export type RunState = "running" | "succeeded" | "failed" | "stopped" | "interrupted";

/** A store and, if it belongs to a stack, what Step Functions knows of a run. A CLI `Target` is one. */
export type RunSource = { store: Store; executionState?(run: string): Promise<RunState | undefined> };

/** Newest first. A run that is still hashing its local files has no request yet. */
export async function runIds(store: Store): Promise<string[]> {
  const names = await store.folders(keys.runs);
  return names
    .filter((name) => RunId.safeParse(name).success && keys.runs + name !== keys.mapResults)
    .sort((a, b) => compareText(b, a));
}

/** Undefined also for a request that a power cut has damaged: one such run must not hide the others. */
export function findRequest(store: Store, run: string): Promise<Request | undefined> {
  return findJson(store, keys.request(run), Request).catch(unlessDamaged);
}

/** The request of a run that a user has named. */
export async function readRequest(store: Store, run: string): Promise<Request> {
  const hint = "`novel-feedback status` lists the runs of a store; give it the same --store or --aws.";
  if (!RunId.safeParse(run).success) {
    throw new Failure("bad_call", `${JSON.stringify(run)} is not a run's id`, { hint });
  }
  const request = await findJson(store, keys.request(run), Request);
  if (!request) throw new Failure("not_found", `there is no run ${run} in ${store.address("")}`, { hint });
  return request;
}

export async function runState(
  { store, executionState }: RunSource,
  request: Pick<Request, "run" | "engine" | "driver">,
): Promise<RunState> {
  const { run } = request;
  const exists = async (key: string): Promise<boolean> => (await store.size(key)) !== undefined;
  // Asked before the records are read, so that a run which ends in between is not taken for a killed one.
  const driven = await isDriven(store, request);
  if (await exists(keys.outcome(run))) return "succeeded";
  const execution = request.engine === "aws" ? await executionState?.(run) : undefined;
  if (execution) return execution;
  if (driven) return "running";
  if (await isStopRequested(store, run)) return "stopped";
  return (await exists(keys.failure(run))) ? "failed" : "interrupted";
}

export function stoppedProblem(run: string): Problem {
  return {
    code: "stopped",
    message: `run ${run} was stopped`,
    hint: "Build again: finished work is reused.",
  };
}
