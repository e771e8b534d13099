import { problemsOf, Transient } from "../core/errors.ts";
import { CheckedStore } from "../core/io/store/checked.ts";
import type { StageName } from "../core/io/store/layout.ts";
import { keys } from "../core/io/store/layout.ts";
import { linesOf, parseStored, writeJson } from "../core/io/store/objects.ts";
import type { Store } from "../core/io/store/store.ts";
import { Workspace } from "../core/io/store/workspace.ts";
import { intact, withOwnDigest } from "../core/own-digest.ts";
import { findFinished, markFinished, taskKey } from "../core/runs/cache.ts";
import type { RunTask } from "../core/stages/task.ts";
import { UNFINISHED } from "../core/stages/task.ts";
import { Batch, PlannedTask, type TaskRecord } from "../schemas/run.ts";
import {
  assertSameCode,
  type Handler,
  type LambdaContext,
  log,
  type Runtime,
  runtime,
  withProblems,
} from "./runtime.ts";

/** A batch starts no further task once this share of the function's time is gone. */
const BATCH_SHARE = 0.25;

const IntactTask = intact(PlannedTask);

/** Gives a stage's run.ts. A task that is reused never needs it. */
type Load = () => Promise<{ task: RunTask }>;

/** The one wrapper: makes a stage's Lambda handler from the function that does one of its tasks. */
export function defineTask(stage: StageName, load: Load): Handler<Batch> {
  return withProblems(async (event, lambda) => {
    const batch = Batch.parse(event);
    const env = await runtime();
    assertSameCode(batch, env.code);
    const reserve = lambda.getRemainingTimeInMillis() * (1 - BATCH_SHARE);
    let { start } = batch;
    for (const line of await readBatch(env.store, stage.name, batch)) {
      const task = parseStored(env.store, keys.taskList(batch.run, stage.name), line, IntactTask);
      const record = await runTask(stage, load, task, env, lambda);
      if (record === UNFINISHED) break;
      await writeJson(
        env.store,
        keys.record(batch.run, stage.name, record.index, record.status),
        withOwnDigest(record),
      );
      const { index, status, wall_ms, problems } = record;
      log(stage.name, batch.run, { task: index, status, wall_ms, errors: problems?.map(({ code }) => code) });
      start += Buffer.byteLength(line) + 1;
      if (lambda.getRemainingTimeInMillis() < reserve) break;
    }
    return { ...batch, start, done: start >= batch.end };
  });
}

/** Read whole: a response left open while a long task runs would time out. */
async function readBatch(store: Store, stage: string, batch: Batch): Promise<string[]> {
  const lines: string[] = [];
  for await (const line of linesOf(store.read(keys.taskList(batch.run, stage), batch))) lines.push(line);
  return lines;
}

/** Only a transient error is thrown. Any other is recorded, so that one bad task does not hide the next. */
async function runTask(
  stage: StageName,
  load: Load,
  task: PlannedTask,
  { store, code }: Runtime,
  lambda: LambdaContext,
): Promise<TaskRecord | typeof UNFINISHED> {
  const started = performance.now();
  const key = taskKey(stage, code, task.identity);
  const folder = keys.task(stage, key, task.personal);
  const cached = stage.phase !== "publish";
  const record = (outcome: Pick<TaskRecord, "status" | "result" | "problems">): TaskRecord => ({
    index: task.index,
    about: task.about,
    folder,
    wall_ms: Math.round(performance.now() - started),
    peak_rss_bytes: process.resourceUsage().maxRSS * 1024,
    ...outcome,
  });

  const checked = new CheckedStore(store, folder);
  const workspace = new Workspace(checked, folder);
  try {
    const finished = cached ? await findFinished(store, folder, task.rehash) : undefined;
    if (finished) return record({ status: "reused", result: finished.result });
    const timeLeft = (): number => lambda.getRemainingTimeInMillis();
    const context = { store: checked.expect(task.input), workspace, key, timeLeft };
    const { task: run } = await load();
    const result = await checked.settleOnFailure(() => run(task.input, context));
    if (result === UNFINISHED) return UNFINISHED;
    await checked.settle();
    if (cached) await markFinished(store, folder, { result, outputs: workspace.outputs });
    return record({ status: "run", result });
  } catch (error) {
    if (error instanceof Transient) throw error;
    return record({ status: "failed", problems: problemsOf(error, task.about) });
  } finally {
    await workspace.abandon();
  }
}
