// Plans a build's stages with the real planners, from the results that the store already has. It writes nothing.

import type { Request } from "../../schemas/request.ts";
import type { TaskRecord } from "../../schemas/run.ts";
import { keys } from "../io/store/layout.ts";
import { inParallel } from "../io/store/objects.ts";
import type { Store } from "../io/store/store.ts";
import type { Estimate, RunView, SizedFile, Stage, Task } from "../stages/stage.ts";
import { stagesReadBy } from "../stages/stage.ts";
import { STAGES } from "../stages/stages.ts";
import { findFinished, taskKey } from "./cache.ts";
import type { Code } from "./code.ts";
import type { StageWork } from "./cost.ts";
import { assertMayBegin } from "./plan.ts";
import { batchesOf, identityOfTask } from "./task-list.ts";

/** Assumed: a task's own requests to S3, whatever it does. */
const SECONDS_A_TASK = 0.2;

/** Not `exact` where the tasks, or whether they can be reused, follow from results that do not exist yet. */
export type StageForecast = StageWork & Pick<Estimate, "tokens"> & { exact: boolean; bytes: number };

/** In `view` a task without a result is shown as failed, and so the planners leave out what follows from it. */
export async function rehearse(
  store: Store,
  request: Request,
  code: Code,
  files: SizedFile[],
): Promise<{ stages: StageForecast[]; view: RunView }> {
  const records = new Map<Stage, TaskRecord[]>();
  const view: RunView = {
    store,
    request,
    stages: STAGES,
    records: async (stage) => records.get(stage) ?? [],
  };
  const known = new Set<Stage>();
  const stages: StageForecast[] = [];
  for (const stage of STAGES) {
    await assertMayBegin(view, stage);
    const planned = needsOf(stage).every((other) => known.has(other));
    const tasks = planned ? await stage.plan(view) : [];
    const markers = await inParallel(tasks, (task) =>
      findFinished(
        store,
        keys.task(stage, taskKey(stage, code, identityOfTask(task)), task.personal),
        Boolean(stage.openedByPlan),
      ),
    );
    const results = await inParallel(
      tasks,
      async ({ input }, i) => markers[i]?.result ?? stage.foresee?.(input, store),
    );
    records.set(
      stage,
      tasks.map((task, i) => recordOf(task, i, results[i])),
    );

    const pending = tasks.filter((_, i) => !markers[i]);
    const estimate = await stage.estimate({ view, files, planned, tasks, pending, earlier: stages });
    const { unplanned = 0, exact = unplanned === 0, seconds = 0, bytes = 0, tokens } = estimate;
    if (planned && unplanned === 0 && !results.includes(undefined)) known.add(stage);
    const all = [...tasks, ...Array.from({ length: unplanned }, () => ({}))];
    stages.push({
      stage,
      run: pending.length + unplanned,
      reused: tasks.length - pending.length,
      batches: batchesOf(stage, all).length,
      seconds: seconds + all.length * SECONDS_A_TASK,
      exact,
      bytes,
      tokens,
    });
  }
  return { stages, view };
}

/** The stages whose every result it needs to be planned. In ingest, each file is followed as far as it goes. */
function needsOf(stage: Stage): Stage[] {
  if (stage.phase === "derive") return stagesReadBy(stage, STAGES);
  if (stage.phase === "ingest") return [];
  return STAGES.slice(0, STAGES.indexOf(stage)).filter(({ phase }) => phase !== "ingest");
}

function recordOf({ about = {} }: Task, index: number, result: unknown): TaskRecord {
  const status = result === undefined ? "failed" : "reused";
  return { index, about, status, result, folder: "", wall_ms: 0, peak_rss_bytes: 0 };
}
