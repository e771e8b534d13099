import type * as z from "zod";
import { type About, Request, type Stage, type TaskRecord } from "../../../schemas/run.ts";
import { keys } from "../../io/store/layout.ts";
import { readJson } from "../../io/store/objects.ts";
import type { Store } from "../../io/store/store.ts";
import { collectRecords } from "../records.ts";

/** What a plan is made from: the request, and the records of the stages that have finished. */
export type RunView = { store: Store; request: Request; records(stage: Stage): Promise<TaskRecord[]> };

/** Tasks of one `lane` run one after another. Without one, a task may run beside any other. */
export type Task<Input = unknown> = { about?: About; input: Input; lane?: string };

export async function viewRun(store: Store, run: string): Promise<RunView> {
  const read = new Map<Stage, Promise<TaskRecord[]>>();
  return {
    store,
    request: await readJson(store, keys.request(run), Request),
    records(stage) {
      const records = read.get(stage) ?? collectRecords(store, run, stage);
      read.set(stage, records);
      return records;
    },
  };
}

/** The results of a stage in which no task failed. */
export async function resultsOf<T>(view: RunView, stage: Stage, schema: z.ZodType<T>): Promise<T[]> {
  return (await view.records(stage)).map(({ result }) => schema.parse(result));
}

export async function resultOf<T>(view: RunView, stage: Stage, schema: z.ZodType<T>): Promise<T> {
  return (await resultsOf(view, stage, schema))[0];
}
