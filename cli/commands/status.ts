import { openTarget, type StoreOptions, type Target } from "../../api/target.ts";
import { keys } from "../../core/io/store/layout.ts";
import { findJson, inParallel } from "../../core/io/store/objects.ts";
import { describeProblem } from "../../core/problem-text.ts";
import { costOf, dollars, recordedWork } from "../../core/runs/cost.ts";
import { failureOf } from "../../core/runs/failure-report.ts";
import { stageProgress } from "../../core/runs/records.ts";
import { findRequest, type RunState, readRequest, runIds, runState } from "../../core/runs/state.ts";
import { STAGES } from "../../core/stages/stages.ts";
import type { Problem } from "../../schemas/problem.ts";
import type { Request } from "../../schemas/request.ts";
import { Outcome } from "../../schemas/request.ts";
import { columns, type OutputOptions, printResult, runCommand } from "../output.ts";
import { describeProgress } from "../progress.ts";

/** A request lists every file of its build, so only a few are held at once. */
const RUNS_AT_ONCE = 8;

type Overview = Pick<Request, "run" | "engine" | "started_at"> & {
  dataset: string;
  state: RunState;
  version?: string;
};

export async function run(id: string | undefined, options: OutputOptions & StoreOptions): Promise<void> {
  const target = await openTarget(options);
  await (id === undefined ? listRuns(target, options) : showRun(target, id, options));
}

async function listRuns(target: Target, options: OutputOptions): Promise<void> {
  const { store } = target;
  const found = await inParallel(
    await runIds(store),
    async (id) => {
      const request = await findRequest(store, id);
      return request ? [(await overviewOf(target, request)).overview] : [];
    },
    RUNS_AT_ONCE,
  );
  const runs = found.flat();
  const rows = runs.map(({ run, state, started_at, dataset, version }) => [
    run,
    state,
    started_at,
    version ? `${dataset}@${version}` : dataset,
  ]);
  const lines = runs.length > 0 ? columns([["run", "state", "started", "data set"], ...rows]) : undefined;
  printResult(options, { runs }, lines ?? [`There are no runs in ${store.address("")}.`]);
}

async function overviewOf(
  target: Target,
  request: Request,
): Promise<{ overview: Overview; outcome?: Outcome }> {
  const { run, engine, started_at, manifest } = request;
  const state = await runState(target, request);
  const outcome =
    state === "succeeded" ? await findJson(target.store, keys.outcome(run), Outcome) : undefined;
  return {
    overview: { run, dataset: manifest.dataset, state, engine, started_at, version: outcome?.version },
    outcome,
  };
}

async function showRun(target: Target, id: string, options: OutputOptions & StoreOptions): Promise<void> {
  const { store } = target;
  const { overview, outcome } = await overviewOf(target, await readRequest(store, id));
  const { state, dataset, started_at, engine } = overview;
  const stages = (
    await inParallel(STAGES, async ({ name }) => {
      const progress = await stageProgress(store, id, name);
      return progress ? [[name, progress] as const] : [];
    })
  ).flat();
  const release = outcome && store.address(keys.release(dataset, outcome.version));
  const problems = state === "failed" ? await problemsOfRun(target, id) : [];
  const errors = problems.map(({ stack, ...problem }) => (options.debug ? { ...problem, stack } : problem));
  const cost = outcome && costOf(await recordedWork(store, id));
  const facts = [
    ["data set", outcome ? `${dataset}@${outcome.version}` : dataset],
    ["started", `${started_at}, ${engine === "aws" ? "on AWS" : "locally"}`],
    ...(release ? [["release", release]] : []),
    ...(cost ? [["cost on AWS", `about ${dollars(cost.usd)}, from its tasks' times`]] : []),
  ];
  printResult(
    options,
    { ...overview, ...outcome, release, cost, tasks: Object.fromEntries(stages), errors },
    [
      `Run ${id}: ${state}`,
      ...columns(facts).map((line) => `  ${line}`),
      ...stages
        .filter(([, { total }]) => total > 0)
        .map(([stage, counts]) => `  ${describeProgress({ stage, ...counts })}`),
      ...problems.flatMap((problem) => describeProblem(problem, options.debug)),
      ...(target.aws && engine === "aws" && (state === "failed" || state === "stopped")
        ? [`To take it up again as it is: ${runCommand("resume", id, target, options)}`]
        : state === "interrupted" || state === "stopped"
          ? ["Build again to finish: finished work is reused."]
          : []),
    ],
  );
}

async function problemsOfRun({ store, aws }: Target, id: string): Promise<Problem[]> {
  const fromEngine = (await aws?.describe(id))?.problems ?? [];
  return (await failureOf(store, id, fromEngine)).problems;
}
