import type * as z from "zod";
import { problemsOf, Transient } from "../core/errors.ts";
import { keys } from "../core/io/store/layout.ts";
import { linesOf, writeJson } from "../core/io/store/objects.ts";
import type { Store } from "../core/io/store/store.ts";
import { Workspace } from "../core/io/store/workspace.ts";
import { findFinished, taskKey } from "../core/runs/cache.ts";
import { Batch, PlannedTask, type Stage, type TaskRecord } from "../schemas/run.ts";
import {
  assertSameCode,
  type Handler,
  type LambdaContext,
  log,
  type Runtime,
  runtime,
  withProblems,
} from "./runtime.ts";

/** A task's answer when it has saved its progress and needs another call to finish. */
export const UNFINISHED = Symbol("unfinished");

export type TaskContext = {
  store: Store;
  workspace: Workspace;
  /** The task's key, as in the name of its folder. */
  key: string;
  /** Milliseconds until the function is killed. */
  timeLeft(): number;
};

export type TaskSpec<Input, Result> = {
  stage: Stage;
  input: z.ZodType<Input>;
  /** False for a task whose result depends on the state of the releases, and so is never reused. */
  cached?: false;
  run(input: Input, context: TaskContext): Promise<Result | typeof UNFINISHED>;
};

/** A batch starts no further task once this share of the function's time is gone. */
const BATCH_SHARE = 0.25;

/** The one wrapper: makes a stage's Lambda handler from the function that does one of its tasks. */
export function defineTask<Input, Result>(spec: TaskSpec<Input, Result>): Handler<Batch> {
  return withProblems(async (event, lambda) => {
    const batch = Batch.parse(event);
    const env = await runtime();
    assertSameCode(batch, env.code);
    const reserve = lambda.getRemainingTimeInMillis() * (1 - BATCH_SHARE);
    let { start } = batch;
    for (const line of await readBatch(env.store, spec.stage, batch)) {
      const record = await runTask(spec, PlannedTask.parse(JSON.parse(line)), env, lambda);
      if (record === UNFINISHED) break;
      await writeJson(env.store, keys.record(batch.run, spec.stage, record.index, record.status), record);
      const { index, status, wall_ms, problems } = record;
      log(spec.stage, batch.run, { task: index, status, wall_ms, errors: problems?.map(({ code }) => code) });
      start += Buffer.byteLength(line) + 1;
      if (lambda.getRemainingTimeInMillis() < reserve) break;
    }
    return { ...batch, start, done: start >= batch.end };
  });
}

/** Read whole: a response left open while a long task runs would time out. */
async function readBatch(store: Store, stage: Stage, batch: Batch): Promise<string[]> {
  const lines: string[] = [];
  for await (const line of linesOf(store.read(keys.taskList(batch.run, stage), batch))) lines.push(line);
  return lines;
}

/** Only a transient error is thrown. Any other is recorded, so that one bad task does not hide the next. */
async function runTask<Input, Result>(
  spec: TaskSpec<Input, Result>,
  task: PlannedTask,
  { store, code }: Runtime,
  lambda: LambdaContext,
): Promise<TaskRecord | typeof UNFINISHED> {
  const started = performance.now();
  const input = spec.input.parse(task.input);
  const key = taskKey(spec.stage, code, input);
  const folder = keys.task(spec.stage, key);
  const record = (outcome: Pick<TaskRecord, "status" | "result" | "problems">): TaskRecord => ({
    index: task.index,
    about: task.about,
    folder,
    wall_ms: Math.round(performance.now() - started),
    peak_rss_bytes: process.resourceUsage().maxRSS * 1024,
    ...outcome,
  });

  const workspace = new Workspace(store, folder);
  try {
    const finished = spec.cached === false ? undefined : await findFinished(store, folder);
    if (finished) return record({ status: "reused", result: finished.result });
    const timeLeft = (): number => lambda.getRemainingTimeInMillis();
    const result = await spec.run(input, { store, workspace, key, timeLeft });
    if (result === UNFINISHED) return UNFINISHED;
    if (spec.cached !== false)
      await writeJson(store, keys.marker(folder), { result, outputs: workspace.outputs });
    return record({ status: "run", result });
  } catch (error) {
    if (error instanceof Transient) throw error;
    return record({ status: "failed", problems: problemsOf(error, task.about) });
  } finally {
    await workspace.abandon();
  }
}
