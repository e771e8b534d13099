// One run, from its request to its summary, on either engine.
import { availableParallelism, hostname } from "node:os";
import type { AwsEngine } from "../api/engines/engine.ts";
import { localEngine } from "../api/engines/local.ts";
import { runCommand, type StoreOptions, type Target } from "../api/target.ts";
import { Failure, problemsOf } from "../core/errors.ts";
import type { Mirror } from "../core/io/mirror.ts";
import { keys } from "../core/io/store/layout.ts";
import { readJson, writeJson } from "../core/io/store/objects.ts";
import type { LoadedManifest } from "../core/manifest/load.ts";
import type { Code } from "../core/runs/code.ts";
import { reportFailure } from "../core/runs/failure-report.ts";
import { startHeartbeat } from "../core/runs/heartbeat.ts";
import { findFiles, newRunId, storeLocalFiles } from "../core/runs/request.ts";
import { stoppedProblem } from "../core/runs/state.ts";
import type { Problem } from "../schemas/problem.ts";
import { Outcome } from "../schemas/release.ts";
import type { Execution, Request } from "../schemas/run.ts";
import { announceRun } from "./detach.ts";
import { columns, type OutputOptions, printNote, printResult, reportError } from "./output.ts";
import { watchRun } from "./progress.ts";
import { failureOf, printSummary } from "./summary.ts";

/** Each worker loads the handlers and may hold a task's memory, so more than this must be asked for. */
const DEFAULT_MAX_WORKERS = 8;

export type BuildOptions = OutputOptions &
  StoreOptions & { mirror?: string; workers?: number; dryRun?: boolean; detach?: boolean };

export type Build = {
  loaded: LoadedManifest;
  mirror?: Mirror;
  target: Target;
  code: Code;
  options: BuildOptions;
};

export async function runLocally(build: Build): Promise<void> {
  const { location, store } = build.target;
  const workers = build.options.workers ?? Math.min(availableParallelism(), DEFAULT_MAX_WORKERS);
  onInterrupt(() => ["Interrupted. Build again to finish: finished work is reused."]);
  await drive(build, (execution) =>
    follow(build, execution.run, localEngine(location, store, workers).execute(execution)),
  );
}

export async function runOnAws(build: Build, aws: AwsEngine): Promise<void> {
  let started: string | undefined;
  onInterrupt(() =>
    started
      ? [`Run ${started} goes on in AWS.`, ...nextSteps(build, started)]
      : ["Interrupted before the run started. Build again: uploaded files are kept."],
  );
  const run = await drive(build, async (execution) => {
    started = execution.run;
    await aws.start(execution);
    return execution.run;
  });
  if (build.options.detach) printDetached(build, run);
  else await follow(build, run, aws.follow(run));
}

export function printDetached(build: Build, run: string): void {
  printResult(build.options, { run, state: "running" }, [`Started run ${run}.`, ...nextSteps(build, run)]);
}

function nextSteps({ target, options }: Build, run: string): string[] {
  return columns([
    ["  follow it:", runCommand("status", run, target, options)],
    ["  stop it:", runCommand("stop", run, target, options)],
  ]);
}

/** Says what Ctrl-C has left behind, and then dies of it as usual. */
function onInterrupt(notes: () => string[]): void {
  process.once("SIGINT", () => {
    for (const line of ["", ...notes()]) printNote(line);
    process.kill(process.pid, "SIGINT");
  });
}

/** Records a new run, stores its local files and calls `work`. Until that ends, the run depends on this process. */
async function drive<T>(build: Build, work: (execution: Execution) => Promise<T>): Promise<T> {
  const { loaded, mirror, target, code, options } = build;
  const { store } = target;
  const started = new Date();
  const run = newRunId(loaded.manifest.dataset, started);
  printNote(`Building ${loaded.manifest.dataset} in ${store.address("")} (run ${run})`);
  const { found, problems } = await findFiles(loaded, store, mirror, true);
  const request: Request = {
    run,
    started_at: started.toISOString(),
    engine: target.aws ? "aws" : "local",
    driver: { host: hostname(), pid: process.pid },
    manifest: loaded.manifest,
    files: found.map(({ file }) => file),
    problems,
  };
  const endHeartbeat = await startHeartbeat(store, run, async () => {
    await endHeartbeat();
    // Every write is atomic, so the tasks in flight can simply end with the process.
    process.exit(reportError(new Failure([stoppedProblem(run)]), options));
  });
  try {
    await writeJson(store, keys.request(run), request);
    announceRun(run);
    const copies = found.filter(({ local }) => local).length;
    if (copies > 0) printNote(`Copying ${copies} local ${copies === 1 ? "file" : "files"} into raw/`);
    await storeLocalFiles(store, found);
    return await work({ run, code: code.version });
  } catch (error) {
    // For `status`. If the store itself is what failed, the first error is still the one to show.
    await reportFailure(store, run, problemsOf(error)).catch(() => undefined);
    throw error;
  } finally {
    await endHeartbeat();
  }
}

async function follow({ target, options }: Build, run: string, ended: Promise<Problem[]>): Promise<void> {
  const { location, store } = target;
  const watched = watchRun(store, run, ended, "folder" in location ? 200 : 1000);
  await Promise.allSettled([watched]);
  const failed = await ended;
  if (failed.length > 0) throw await failureOf(store, run, failed);
  const outcome = await readJson(store, keys.outcome(run), Outcome);
  printSummary(store, { run, outcome, progress: await watched }, options);
}
