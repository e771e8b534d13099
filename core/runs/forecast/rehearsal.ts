// Plans a build's stages with the real planners, from the results that the store already has. It writes nothing.
import type { FetchInput } from "../../../schemas/fetch.ts";
import type { SealInput, SealResult } from "../../../schemas/release.ts";
import type { Request, Stage, TaskRecord } from "../../../schemas/run.ts";
import { keys } from "../../io/store/layout.ts";
import { inParallel } from "../../io/store/objects.ts";
import type { Store } from "../../io/store/store.ts";
import { seal } from "../../stages/seal/run.ts";
import { findFinished, taskKey } from "../cache.ts";
import type { Code } from "../code.ts";
import { PLANNERS } from "../plan/plan.ts";
import type { RunView, Task } from "../plan/run-view.ts";

/** The tasks of a stage that can be planned so far, and those of them that have no result in the store. */
export type Lookup<Input = unknown> = { tasks: Task<Input>[]; pending: Task<Input>[] };

export type Rehearsal = {
  /** A task without a result is shown as failed, and so the planners leave out whatever follows from it. */
  view: RunView;
  lookUp<Input>(stage: Stage): Promise<Lookup<Input>>;
  /** The version that the build would take. It fails as the build would, on a conflict or a withdrawal. */
  seal(): Promise<SealResult>;
};

export function rehearse(store: Store, request: Request, code: Code): Rehearsal {
  const records = new Map<Stage, TaskRecord[]>();
  const view: RunView = { store, request, records: async (stage) => records.get(stage) ?? [] };
  const note = (stage: Stage, tasks: Task[], results: unknown[]): void => {
    records.set(
      stage,
      tasks.map((task, index) => recordOf(task, index, results[index])),
    );
  };
  return {
    view,
    async lookUp<Input>(stage: Stage) {
      const tasks = (await PLANNERS[stage](view)) as Task<Input>[];
      const markers = await inParallel(tasks, ({ input }) =>
        findFinished(store, keys.task(stage, taskKey(stage, code, input))),
      );
      const results = await inParallel(
        tasks,
        async ({ input }, i) =>
          markers[i]?.result ?? (stage === "fetch" ? fetchResult(store, input as FetchInput) : undefined),
      );
      note(stage, tasks, results);
      return { tasks, pending: tasks.filter((_, i) => !markers[i]) };
    },
    async seal() {
      const tasks = await PLANNERS.seal(view);
      const result = await seal(withoutWrites(store), tasks[0].input as SealInput);
      note("seal", tasks, [result]);
      return result;
    },
  };
}

/** A fetch's result is only the file's size, which is often known without it. */
async function fetchResult(store: Store, file: FetchInput): Promise<{ bytes: number } | undefined> {
  const bytes = file.bytes ?? (await store.size(keys.raw(file.sha256)));
  return bytes === undefined ? undefined : { bytes };
}

function recordOf({ about = {} }: Task, index: number, result: unknown): TaskRecord {
  const status = result === undefined ? "failed" : "reused";
  return { index, about, status, result, folder: "", wall_ms: 0, peak_rss_bytes: 0 };
}

function withoutWrites(store: Store): Store {
  return {
    address: (key) => store.address(key),
    size: (key) => store.size(key),
    read: (key, range) => store.read(key, range),
    list: (prefix) => store.list(prefix),
    folders: (prefix) => store.folders(prefix),
    write: async () => true,
    remove: async () => undefined,
  };
}
