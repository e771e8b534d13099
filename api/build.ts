// One run, from its manifest to its outcome, on either engine.

import { availableParallelism, hostname } from "node:os";
import * as z from "zod";
import { Failure, problemsOf } from "../core/errors.ts";
import type { Mirror } from "../core/io/mirror.ts";
import { openMirror } from "../core/io/mirror.ts";
import { keys } from "../core/io/store/layout.ts";
import { findJson, inParallel, readJson, writeJson } from "../core/io/store/objects.ts";
import { assertRequirements } from "../core/licensing/requirements.ts";
import type { LoadedManifest } from "../core/manifest/load.ts";
import { loadManifest } from "../core/manifest/load.ts";
import { localFileFindings } from "../core/manifest/local-files.ts";
import { locateModelFiles } from "../core/manifest/models.ts";
import { withOwnDigest } from "../core/own-digest.ts";
import type { Code } from "../core/runs/code.ts";
import { readCode } from "../core/runs/code.ts";
import { failureOf, reportFailure } from "../core/runs/failure-report.ts";
import type { Forecast } from "../core/runs/forecast.ts";
import type { Forgotten } from "../core/runs/forget.ts";
import { prepareGiveBack } from "../core/runs/give-back.ts";
import { startHeartbeat } from "../core/runs/heartbeat.ts";
import { findFiles, newRunId, storeLocalFiles } from "../core/runs/request.ts";
import { stoppedProblem } from "../core/runs/state.ts";
import { type Progress, watchRun } from "../core/runs/watch.ts";
import { LOG_KIND, type LogCounts, OtherEvents } from "../schemas/personal.ts";
import type { Problem } from "../schemas/problem.ts";
import type { Request } from "../schemas/request.ts";
import { Outcome } from "../schemas/request.ts";
import type { Execution } from "../schemas/run.ts";
import type { AwsEngine } from "./engines/aws.ts";
import { executeLocally, startWorkers } from "./engines/local.ts";
import { HANDLERS, SAMPLE_MANIFEST } from "./paths.ts";
import { commitToSecretSeed } from "./secret-seed.ts";
import type { StoreOptions, Target } from "./target.ts";
import { openTarget } from "./target.ts";

/** Each worker loads the handlers and may hold a task's memory, so more than this must be asked for. */
const DEFAULT_MAX_WORKERS = 8;

export type BuildOptions = StoreOptions & {
  /** A folder in which pinned files are looked for before the network is tried. */
  mirror?: string;
  /** Threads of a local build. By default one a core, up to 8. */
  workers?: number;
  /** Called a few times a second with the stage that is running, and once with each that has ended. */
  onProgress?(progress: Progress): void;
};

/** `release` is its address, and `run` the id that `status` takes. */
export type BuildResult = Omit<Outcome, "logs"> & {
  /** For each event log: what became of it, and the events that were passed over. */
  logs: (LogCounts & { source: string; others?: OtherEvents })[];
  release: string;
  run: string;
  tasks: Record<string, { run: number; reused: number }>;
  /** For each log whose `delete` events this build obeyed: what was erased, and the releases that drew on it. */
  erased: Forgotten[];
};

export type Build = {
  loaded: LoadedManifest;
  mirror?: Mirror;
  target: Target;
  code: Code;
  options: BuildOptions;
  /** Ends a local run that has started, as `stop` does. */
  interrupted?: AbortSignal;
  /** What a build that failed has erased nonetheless. */
  onErased?(erased: Forgotten[]): void;
  /** A run gets its id, then has its request in the store, and then goes to its engine. */
  onStep?(step: "named" | "requested" | "started", run: string, localFiles: number): void;
};

/** Builds a release from a manifest's file, or the sample. If nothing has changed, it keeps its version. */
export async function build(manifest?: string, options: BuildOptions = {}): Promise<BuildResult> {
  return runToEnd(await prepare(manifest, options));
}

/** Everything that can be refused before a byte is hashed or written. */
export async function prepare(path: string | undefined, options: BuildOptions): Promise<Build> {
  if (options.aws && options.workers !== undefined) {
    throw new Failure("bad_call", "--workers is for a local build", {
      hint: "On AWS, set NOVEL_FEEDBACK_CONCURRENCY when you deploy.",
    });
  }
  if (!z.int().positive().optional().safeParse(options.workers).success)
    throw new Failure("bad_call", "`workers` must be a whole number above 0");
  const loaded = await loadManifest(path ?? SAMPLE_MANIFEST, {
    check: (value, folder) => localFileFindings(value, folder, options.mirror !== undefined),
  });
  assertRequirements(loaded.manifest);
  commitToSecretSeed(loaded.manifest, Boolean(options.aws));
  const mirror = options.mirror === undefined ? undefined : await openMirror(options.mirror);
  await locateModelFiles(loaded.manifest, loaded.folder, mirror);
  const target = await openTarget(options);
  const code = readCode(HANDLERS);
  target.aws?.assertCode(code.version);
  return { loaded, mirror, target, code, options };
}

export async function runToEnd(build: Build): Promise<BuildResult> {
  const built = await execute(build).catch(async (error: unknown) => {
    // A `delete` event that was met before the failure is obeyed all the same.
    const logs = build.loaded.manifest.sources.filter(({ kind }) => kind === LOG_KIND).map(({ id }) => id);
    if (!build.interrupted?.aborted) build.onErased?.(await settleAll(build.target, logs).catch(() => []));
    throw error;
  });
  return withErasure(build.target, built);
}

/** Obeys the `delete` events that this build has found, or an earlier one that did not end. */
export async function withErasure(target: Target, built: BuildResult): Promise<BuildResult> {
  return {
    ...built,
    erased: await settleAll(
      target,
      built.logs.map(({ source }) => source),
    ),
  };
}

async function settleAll(target: Target, sources: string[]): Promise<Forgotten[]> {
  const erased: Forgotten[] = [];
  for (const source of sources) {
    const done = await (await import("../core/runs/forget.ts")).settle(target, source);
    if (done) erased.push(done);
  }
  return erased;
}

async function execute(build: Build): Promise<BuildResult> {
  const { target, options } = build;
  if (target.aws) {
    const run = await startOnAws(build, target.aws);
    return follow(build, run, target.aws.follow(run));
  }
  const workers = options.workers ?? Math.min(availableParallelism(), DEFAULT_MAX_WORKERS);
  const pool = startWorkers(target.location, workers);
  return drive(build, async (execution, stopped) => {
    const giveBack = await prepareGiveBack(target.store, build.loaded.manifest.dataset, execution.run);
    const ending = AbortSignal.any([stopped, build.interrupted ?? []].flat());
    try {
      return await follow(build, execution.run, executeLocally(target.store, pool, execution, ending));
    } catch (error) {
      if (ending.aborted) await giveBack();
      throw error;
    }
  }).finally(() => pool.destroy());
}

/** What the build would do. It writes nothing, and fails where the build must, as above its `max_cost`. */
export async function foresee({ loaded, mirror, target: { store }, code }: Build): Promise<Forecast> {
  const { found, problems } = await findFiles(loaded, store, mirror, false);
  if (problems.length > 0) throw new Failure(problems);
  // It loads the parsers, which a build leaves to its workers.
  const { forecast } = await import("../core/runs/forecast.ts");
  return forecast(store, loaded.manifest, found, code);
}

export function startOnAws(build: Build, aws: AwsEngine): Promise<string> {
  return drive(build, (execution) => aws.start(execution).then(() => execution.run));
}

/** Records a new run, stores its local files and calls `work`. Until that ends, the run depends on this process. */
async function drive<T>(
  build: Build,
  work: (execution: Execution, stopped: AbortSignal) => Promise<T>,
): Promise<T> {
  const { loaded, mirror, target, code, onStep } = build;
  const { store } = target;
  if (loaded.manifest.max_cost !== undefined) await foresee(build);
  const started = new Date();
  const run = newRunId(loaded.manifest.dataset, started);
  onStep?.("named", run, 0);
  const { found, problems } = await findFiles(loaded, store, mirror, true, code);
  const request: Request = {
    run,
    started_at: started.toISOString(),
    engine: target.aws ? "aws" : "local",
    driver: { host: hostname(), pid: process.pid },
    manifest: loaded.manifest,
    files: found.map(({ file }) => file),
    problems,
  };
  const stop = new AbortController();
  const endHeartbeat = await startHeartbeat(store, run, () => stop.abort(new Failure([stoppedProblem(run)])));
  try {
    await writeJson(store, keys.request(run), withOwnDigest(request));
    onStep?.("requested", run, found.filter(({ local }) => local).length);
    await storeLocalFiles(store, found, stop.signal);
    stop.signal.throwIfAborted();
    onStep?.("started", run, 0);
    return await work({ run, code: code.version }, stop.signal);
  } catch (error) {
    // For `status`. If the store itself is what failed, the first error is still the one to show.
    if (!build.interrupted?.aborted)
      await reportFailure(store, run, problemsOf(error)).catch(() => undefined);
    throw error;
  } finally {
    await endHeartbeat();
  }
}

/** Shows a run's progress until it has `ended`, and gives its result or throws its failure. */
export async function follow(
  { target, options }: Pick<Build, "target" | "options">,
  run: string,
  ended: Promise<Problem[]>,
): Promise<BuildResult> {
  const { location, store } = target;
  const watched = watchRun(store, run, ended, "folder" in location ? 200 : 1000, options.onProgress);
  await Promise.allSettled([watched]);
  const failed = await ended;
  if (failed.length > 0) throw await failureOf(store, run, failed);
  const outcome = await readJson(store, keys.outcome(run), Outcome);
  const stages = (await watched).map(({ stage, run, reused }) => [stage, { run, reused }]);
  // The plan function runs before each stage, and is never reused.
  const tasks = { plan: { run: stages.length, reused: 0 }, ...Object.fromEntries(stages) };
  return {
    release: store.address(keys.release(outcome.dataset, outcome.version)),
    ...outcome,
    logs: await inParallel(outcome.logs, async ({ others_at, ...log }) => ({
      ...log,
      others: others_at === undefined ? undefined : await findJson(store, others_at, OtherEvents),
    })),
    run,
    tasks,
    erased: [],
  };
}
