import { setTimeout as sleep } from "node:timers/promises";
import { openTarget, type StoreOptions, type Target } from "../../api/target.ts";
import { Failure } from "../../core/errors.ts";
import { requestStop } from "../../core/runs/heartbeat.ts";
import { type RunState, readRequest, runState } from "../../core/runs/state.ts";
import type { Request } from "../../schemas/request.ts";
import { type OutputOptions, printResult, runCommand } from "../output.ts";

const WAIT_MS = 30_000;
const POLL_MS = 200;

export async function run(id: string, options: OutputOptions & StoreOptions): Promise<void> {
  const target = await openTarget(options);
  const request = await readRequest(target.store, id);
  const before = await runState(target, request);
  const state = before === "running" ? await stop(target, request) : before;
  if (state === "running") {
    throw new Failure(
      "limit_exceeded",
      `run ${id} was asked to stop, but has not after ${WAIT_MS / 1000} s`,
      {
        hint: `Its process may be suspended. See \`${runCommand("status", id, target, options)}\`.`,
      },
    );
  }
  printResult(options, { run: id, state }, [
    before === "running" && state === "stopped"
      ? `Stopped run ${id}. ${target.aws ? "`resume` it or build" : "Build"} again to finish it: finished work is reused.`
      : `Run ${id} had already ended: ${state}.`,
  ]);
}

async function stop(target: Target, request: Request): Promise<RunState> {
  // Also on AWS, where the build may still be uploading, with no execution to stop.
  await requestStop(target.store, request.run);
  let told = false;
  for (const deadline = Date.now() + WAIT_MS; Date.now() < deadline; await sleep(POLL_MS)) {
    if (!told && (await target.executionState?.(request.run)) === "running") {
      await target.aws?.stop(request.run);
      told = true;
    }
    const state = await runState(target, request);
    if (state !== "running") return state;
  }
  return "running";
}
