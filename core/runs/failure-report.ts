import type { Problem } from "../../schemas/problem.ts";
import { Request } from "../../schemas/request.ts";
import { RunFailure } from "../../schemas/run.ts";
import { digestOf } from "../digest.ts";
import { Failure } from "../errors.ts";
import { keys } from "../io/store/layout.ts";
import { findJson, writeJson } from "../io/store/objects.ts";
import type { Store } from "../io/store/store.ts";
import { STAGES } from "../stages/stages.ts";
import { readRecords } from "./records.ts";

const MAX_PROBLEMS = 500;

/** Ends a run with `problems` and all that its tasks have recorded. The first report of a run stands. */
export async function reportFailure(store: Store, run: string, problems: Problem[]): Promise<void> {
  if ((await store.size(keys.failure(run))) !== undefined) return;
  const request = await findJson(store, keys.request(run), Request.pick({ problems: true }));
  const records = await Promise.all(STAGES.map(({ name }) => readRecords(store, run, name, "failed")));
  const all = [
    request?.problems ?? [],
    ...records.flat().map((record) => record.problems ?? []),
    problems,
  ].flat();
  // Every shard of a stage can fail for the same reason.
  const distinct = [
    ...new Map(all.map((problem) => [digestOf({ ...problem, stack: "" }), problem])).values(),
  ];
  const report: RunFailure = {
    problems: distinct.slice(0, MAX_PROBLEMS),
    omitted: Math.max(0, distinct.length - MAX_PROBLEMS),
  };
  await writeJson(store, keys.failure(run), report, { once: true });
}

/** The run's failure report, or what the engine said if none could be written. */
export async function failureOf(store: Store, run: string, fromEngine: Problem[]): Promise<Failure> {
  const report = await findJson(store, keys.failure(run), RunFailure).catch(() => undefined);
  if (!report) return new Failure(fromEngine);
  const message = `${report.omitted} more problems are in the records under ${store.address(keys.run(run))}`;
  const more = report.omitted > 0 ? [{ code: report.problems[0].code, message }] : [];
  return new Failure([...report.problems, ...more]);
}
