import type { Problem } from "../../../schemas/problem.ts";
import type { Outcome } from "../../../schemas/release.ts";
import { type Execution, STAGES, type Stage } from "../../../schemas/run.ts";
import { Failure } from "../../errors.ts";
import { keys } from "../../io/store/layout.ts";
import { writeJson } from "../../io/store/objects.ts";
import type { Store } from "../../io/store/store.ts";
import { planCalibrate, planCheck, planEvaluate, planSimulate, planTabulate } from "./derive.ts";
import { ingestProblems, planFetch, planMerge, planParse, planSplit } from "./ingest.ts";
import { outcomeOf, planCommit, planSeal, planUpload } from "./publish.ts";
import { type RunView, type Task, viewRun } from "./run-view.ts";
import { type Planned, saveTasks } from "./task-list.ts";

export const PLANNERS: Record<Stage, (view: RunView) => Promise<Task[]>> = {
  fetch: planFetch,
  split: planSplit,
  parse: planParse,
  merge: planMerge,
  calibrate: planCalibrate,
  tabulate: planTabulate,
  simulate: planSimulate,
  evaluate: planEvaluate,
  check: planCheck,
  seal: planSeal,
  upload: planUpload,
  commit: planCommit,
};

/** Looks at what has been done, fails the run if it must, and lists the next stage's tasks. */
export async function plan(
  store: Store,
  execution: Execution,
  before: Stage | "end",
): Promise<Planned | Outcome> {
  const view = await viewRun(store, execution.run);
  const problems = await problemsBefore(view, before);
  if (problems.length > 0) throw new Failure(problems);
  if (before !== "end") return saveTasks(store, execution, before, await PLANNERS[before](view));
  const outcome = await outcomeOf(view);
  await writeJson(store, keys.outcome(execution.run), outcome);
  return outcome;
}

async function problemsBefore(view: RunView, next: Stage | "end"): Promise<Problem[]> {
  if (next === "calibrate") return ingestProblems(view);
  const position = next === "end" ? STAGES.length : STAGES.indexOf(next);
  if (position < STAGES.indexOf("calibrate")) return [];
  return (await view.records(STAGES[position - 1])).flatMap(({ problems }) => problems ?? []);
}
