// Hears from EventBridge that an execution has ended, and says how. It needs nothing of the execution's own states.

import * as z from "zod";
import { keys } from "../core/io/store/layout.ts";
import { readJson } from "../core/io/store/objects.ts";
import { problemsOfCaught } from "../core/runs/caught.ts";
import { failureOf } from "../core/runs/failure-report.ts";
import { deployment } from "../core/runs/stack.ts";
import { findRequest } from "../core/runs/state.ts";
import { summaryOf } from "../core/runs/summary.ts";
import { Outcome } from "../schemas/request.ts";
import { RunId } from "../schemas/run.ts";
import { announce, causeLines } from "./announcement.ts";
import { log, runtime } from "./runtime.ts";

const StatusChange = z.object({
  detail: z.object({
    name: RunId,
    status: z.enum(["SUCCEEDED", "FAILED", "TIMED_OUT", "ABORTED"]),
    error: z.string().nullish(),
    cause: z.string().nullish(),
  }),
});

export async function handler(event: unknown): Promise<void> {
  const { name: run, status, error, cause } = StatusChange.parse(event).detail;
  const { store } = await runtime();
  log("announce", run, { status });
  const command = (name: string): string =>
    `novel-feedback ${name} ${run} --aws --stage ${deployment().stage}`;
  if (status === "SUCCEEDED") {
    const outcome = await readJson(store, keys.outcome(run), Outcome);
    const { dataset, version } = outcome;
    const { headline, facts } = summaryOf(outcome, store.address(keys.release(dataset, version)));
    const lines = [...facts, ["tasks and cost", command("status")]].map((fact) => fact.join(": "));
    return announce("succeeded", `${dataset}@${version}`, [headline, "", ...lines]);
  }
  const dataset = (await findRequest(store, run))?.manifest.dataset ?? run;
  const resume = `To take it up again: ${command("resume")}`;
  if (status === "ABORTED") return announce("stopped", dataset, [`Run ${run} was stopped.`, resume]);
  const fromEngine = problemsOfCaught({ Error: error ?? "States.Timeout", Cause: cause });
  const { problems } = await failureOf(store, run, fromEngine);
  // Details can quote a source's records, and mail is beyond the licence gate and `forget`.
  const causes = causeLines(problems.map(({ details, ...problem }) => problem));
  const lines = [`Run ${run} failed.`, "", ...causes, "", `In full: ${command("status")}`, resume];
  return announce("failed", dataset, lines);
}
