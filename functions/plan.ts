import { Failure, messageOf } from "../core/errors.ts";
import type { Store } from "../core/io/store/store.ts";
import { problemsOfCaught } from "../core/runs/caught.ts";
import { reportFailure } from "../core/runs/failure-report.ts";
import { plan } from "../core/runs/plan.ts";
import { takeResumeMark } from "../core/runs/resume.ts";
import { mustStartOver, START_OVER, startOver } from "../core/runs/start-over.ts";
import type { Problem } from "../schemas/problem.ts";
import { PlanInput } from "../schemas/run.ts";
import { assertSameCode, log, runtime, withProblems } from "./runtime.ts";

export const handler = withProblems(async (event) => {
  const input = PlanInput.parse(event);
  const { run } = input;
  const { store, code } = await runtime();
  if ("error" in input) {
    log("plan", run, { failed: input.error.Error });
    const problems = problemsOfCaught(input.error);
    await (input.ends ? endUnlessResumed(store, run, problems) : reportFailure(store, run, problems));
    return {};
  }
  try {
    assertSameCode(input, code);
    if ("start_over" in input) {
      await startOver(store, run);
      return { run, code: input.code };
    }
    log("plan", run, { before: input.before });
    return await plan(store, { run, code: input.code }, input.before);
  } catch (error) {
    if (await mustStartOver(store, run, error)) {
      log("plan", run, { starting_over: messageOf(error) });
      throw Object.assign(new Error("a cached result has changed"), { name: START_OVER });
    }
    // Written here because the Catch can be handed only the first few problems.
    if (error instanceof Failure) await reportFailure(store, run, error.problems);
    throw error;
  }
});

async function endUnlessResumed(store: Store, run: string, problems: Problem[]): Promise<void> {
  // If the store is what failed, the first error is still the one to end with.
  if (await takeResumeMark(store, run).catch(() => false)) return;
  await reportFailure(store, run, problems).catch(() => undefined);
  throw new Failure(problems);
}
