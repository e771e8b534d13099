// How a problem travels through Lambda and Step Functions, which keep only an error's name and message.

import * as z from "zod";
import { Problem } from "../../schemas/problem.ts";
import type { CaughtError } from "../../schemas/run.ts";
import { type Failure, problemsOf, Transient } from "../errors.ts";
import { parsedAs } from "../io/store/objects.ts";

/** A Cause holds 32,768 characters. The full list is in the run's failure report. */
const MAX_CHARACTERS = 16_000;

const LambdaError = z.object({ errorMessage: z.string(), trace: z.array(z.string()).optional() });

export function encodeFailure(failure: Failure): Error {
  const problems = failure.problems.slice(0, 20).map(({ stack, ...problem }) => problem);
  while (problems.length > 1 && JSON.stringify(problems).length > MAX_CHARACTERS) problems.pop();
  return Object.assign(new Error(JSON.stringify(problems)), { name: failure.name });
}

export function problemsOfCaught({ Error: name, Cause: cause }: CaughtError): Problem[] {
  const lambda = parsedAs(LambdaError, cause ?? "");
  const message = lambda?.errorMessage ?? cause ?? "";
  const problems = name === "Failure" ? parsedAs(z.array(Problem).min(1), message) : undefined;
  if (problems) return problems;
  if (name === "Transient") return problemsOf(new Transient(`${message}, also after retries`));
  const stack = lambda?.trace?.join("\n");
  if (/^(States|Lambda|Sandbox|Runtime)\./.test(name ?? "")) {
    const hint =
      "Build again, or `resume` the run: finished work is reused. If it recurs, see the function's log.";
    return [{ code: "aws_failed", message: `${name}: ${message}`, hint, stack }];
  }
  return problemsOf(Object.assign(new Error(`${name}: ${message}`), { stack }));
}
