// A task that asks a language model: it uses what is recorded, and goes on in another call when its time is up.
import { Count } from "../../schemas/common.ts";
import { Caller, OutOfTime } from "../io/models/caller.ts";
import { type Recorder, Unrecorded } from "../io/models/recorder.ts";
import { findJson, unlessDamaged, writeJson } from "../io/store/objects.ts";
import { type TaskContext, UNFINISHED } from "./task.ts";

type Asking<T> = { concurrency: number; work(): Promise<T>; beforeAsking?(caller: Caller): Promise<void> };

/** The first pass asks nothing. So the budget has counted what is recorded before it lets a request through. */
export async function replayThenAsk<T>(
  recorder: Recorder,
  { store, workspace, timeLeft }: TaskContext,
  { concurrency, work, beforeAsking }: Asking<T>,
): Promise<T | typeof UNFINISHED> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof Unrecorded)) throw error;
  }
  const wastedKey = `${workspace.folder}wasted.json`;
  const wasted = (await findJson(store, wastedKey, Count).catch(unlessDamaged)) ?? 0;
  recorder.budget.spent += wasted;
  const caller = new Caller(recorder.budget, concurrency, timeLeft, { downloads: store });
  recorder.caller = caller;
  try {
    await beforeAsking?.(caller);
    return await work();
  } catch (error) {
    await writeJson(store, wastedKey, wasted + caller.wasted);
    if (error instanceof OutOfTime) return UNFINISHED;
    throw error;
  } finally {
    await caller.close();
  }
}
