import { Failure } from "../core/errors.ts";
import { assertStillWanted, notResumable, reopen } from "../core/runs/resume.ts";
import { readRequest } from "../core/runs/state.ts";
import type { Problem } from "../schemas/problem.ts";
import type { Target } from "./target.ts";

/** Redrives a failed or stopped execution. What it gives waits for the end, as `AwsEngine.follow` does. */
export async function redrive(target: Target, run: string): Promise<() => Promise<Problem[]>> {
  const { store, aws } = target;
  if (!aws) {
    throw new Failure("bad_call", "`resume` is for a run on AWS, and needs --aws", {
      hint: "To finish a local run, build again: finished work is reused.",
    });
  }
  const request = await readRequest(store, run);
  const report = await aws.describe(run);
  if (!report) throw notResumable(run, "Step Functions has no execution of it");
  if (report.state === "succeeded" || report.state === "running") {
    const why = report.state === "running" ? "is still running" : "has already succeeded";
    throw new Failure("refused_by_policy", `run ${run} ${why}, so there is nothing to resume`);
  }
  if (report.obstacle) throw notResumable(run, report.obstacle);
  await assertStillWanted(target, request);
  await reopen(store, run, report.state === "failed");
  await aws.redrive(run);
  return () => aws.follow(run, report.redrives + 1);
}
