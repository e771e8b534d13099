import { type Outcome, Request } from "../../schemas/request.ts";
import type { Execution, TaskRecord } from "../../schemas/run.ts";
import { Failure } from "../errors.ts";
import { CheckedStore } from "../io/store/checked.ts";
import { keys } from "../io/store/layout.ts";
import { readJson, writeJson } from "../io/store/objects.ts";
import type { Store } from "../io/store/store.ts";
import { intact } from "../own-digest.ts";
import { SEAL } from "../stages/seal/stage.ts";
import type { RunView, Stage } from "../stages/stage.ts";
import { STAGES } from "../stages/stages.ts";
import { outcomeOf } from "./outcome.ts";
import { collectRecords } from "./records.ts";
import { hasStartedOver } from "./start-over.ts";
import { assertNotOvertaken } from "./superseded.ts";
import type { Planned } from "./task-list.ts";
import { saveTasks } from "./task-list.ts";

/** Looks at what has been done, fails the run if it must, and lists the tasks of the stage named `before`. */
export async function plan(store: Store, execution: Execution, before: string): Promise<Planned | Outcome> {
  const checked = new CheckedStore(store);
  const [view, again] = await Promise.all([
    viewRun(checked, execution.run),
    hasStartedOver(store, execution.run),
  ]);
  const next = STAGES.find(({ name }) => name === before);
  await assertMayBegin(view, next);
  if (next === SEAL) await assertNotOvertaken(store, view.request);
  if (next) {
    const tasks = await checked.settleOnFailure(() => next.plan(view));
    await checked.settle();
    return saveTasks(store, execution, next, tasks, again);
  }
  const outcome = await outcomeOf(view, again);
  await writeJson(store, keys.outcome(execution.run), outcome);
  return outcome;
}

async function viewRun(store: CheckedStore, run: string): Promise<RunView> {
  const read = new Map<Stage, Promise<TaskRecord[]>>();
  async function recordsOf(stage: Stage): Promise<TaskRecord[]> {
    const records = await collectRecords(store, run, stage.name);
    if (stage.openedByPlan) store.expect(records);
    return records;
  }
  return {
    store,
    stages: STAGES,
    request: await readJson(store, keys.request(run), intact(Request)),
    records(stage) {
      const records = read.get(stage) ?? recordsOf(stage);
      read.set(stage, records);
      return records;
    },
  };
}

/** `next` is undefined at the end. The problems of the request and of all ingest stages are raised together. */
export async function assertMayBegin(view: RunView, next: Stage | undefined): Promise<void> {
  if (next?.phase === "ingest") return;
  const last = STAGES[(next ? STAGES.indexOf(next) : STAGES.length) - 1];
  const stages = last.phase === "ingest" ? STAGES.filter(({ phase }) => phase === "ingest") : [last];
  const records = (await Promise.all(stages.map(view.records))).flat();
  const found = await Promise.all(stages.map((stage) => stage.problems?.(view) ?? []));
  const problems = [view.request.problems, ...records.map(({ problems }) => problems ?? []), ...found].flat();
  if (problems.length > 0) throw new Failure(problems);
}
