import type { Stage } from "../../../schemas/run.ts";
import type { StageWork } from "../cost.ts";
import type { Task } from "../plan/run-view.ts";
import { batchesOf } from "../plan/task-list.ts";
import { SECONDS_A_TASK } from "./rates.ts";
import type { Lookup } from "./rehearsal.ts";

/** Not `exact` where the tasks, or whether they can be reused, follow from results that do not exist yet. */
export type StageForecast = StageWork & { exact: boolean };

export const NOTHING_PLANNED: Lookup<never> = { tasks: [], pending: [] };

/** `unplanned` counts the tasks expected beyond those that could be planned. `seconds` is for all that run. */
export function stageForecast(
  stage: Stage,
  { tasks, pending }: Lookup,
  {
    unplanned = 0,
    seconds = 0,
    exact = unplanned === 0,
  }: { unplanned?: number; seconds?: number; exact?: boolean },
): StageForecast {
  const all: Pick<Task, "lane">[] = [...tasks, ...Array.from({ length: unplanned }, () => ({}))];
  return {
    stage,
    run: pending.length + unplanned,
    reused: tasks.length - pending.length,
    batches: batchesOf(stage, all).length,
    seconds: seconds + all.length * SECONDS_A_TASK,
    exact,
  };
}
