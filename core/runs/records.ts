// What the tasks of a run have recorded. Progress, plans and failure reports all read this.
import * as z from "zod";
import { StagePlan, TaskRecord, type TaskStatus } from "../../schemas/run.ts";
import { keys, parseRecordKey } from "../io/store/layout.ts";
import { findJson, inParallel, readJson, writeJson } from "../io/store/objects.ts";
import type { Store } from "../io/store/store.ts";
import { intact, withOwnDigest } from "../own-digest.ts";

export type StageProgress = { total: number } & Record<TaskStatus, number>;

/** A task that was delivered twice has two records. The one that did the work counts. */
const PRECEDENCE: TaskStatus[] = ["run", "reused", "failed"];

/** For plans. Runs of earlier versions have no digests, and are still shown and collected. */
const IntactRecord = intact(TaskRecord);

async function statuses(store: Store, run: string, stage: string): Promise<Map<number, TaskStatus>> {
  const found = new Map<number, TaskStatus>();
  for await (const { key } of store.list(keys.records(run, stage))) {
    const record = parseRecordKey(key);
    if (!record) continue;
    const earlier = found.get(record.index);
    if (!earlier || PRECEDENCE.indexOf(record.status) < PRECEDENCE.indexOf(earlier)) {
      found.set(record.index, record.status);
    }
  }
  return found;
}

/** Undefined until the stage is planned. */
export async function stageProgress(
  store: Store,
  run: string,
  stage: string,
): Promise<StageProgress | undefined> {
  const plan = await findJson(store, keys.stagePlan(run, stage), StagePlan);
  if (!plan) return undefined;
  const progress = { total: plan.total, run: 0, reused: 0, failed: 0 };
  for (const status of (await statuses(store, run, stage)).values()) progress[status]++;
  return progress;
}

export function isFinished({ total, run, reused, failed }: StageProgress): boolean {
  return run + reused + failed >= total;
}

/** A stage's records so far, in task order; with `only`, just those of that status. */
export async function readRecords(
  store: Store,
  run: string,
  stage: string,
  only?: TaskStatus,
  schema: z.ZodType<TaskRecord> = TaskRecord,
): Promise<TaskRecord[]> {
  const found = [...(await statuses(store, run, stage))].filter(([, status]) => !only || status === only);
  found.sort(([a], [b]) => a - b);
  return inParallel(found, ([index, status]) =>
    readJson(store, keys.record(run, stage, index, status), schema),
  );
}

/** A finished stage's records. They are kept as one object too, since several later plans need them all. */
export async function collectRecords(store: Store, run: string, stage: string): Promise<TaskRecord[]> {
  const collected = await findJson(store, keys.collected(run, stage), z.array(IntactRecord));
  if (collected) return collected;
  const { total } = await readJson(store, keys.stagePlan(run, stage), StagePlan);
  const records = await readRecords(store, run, stage, undefined, IntactRecord);
  if (records.length !== total)
    throw new Error(`${stage} ended with ${records.length} of its ${total} tasks recorded`);
  await writeJson(store, keys.collected(run, stage), records.map(withOwnDigest));
  return records;
}
