import { setFlagsFromString } from "node:v8";
import { Failure } from "../core/errors.ts";
import { LOCATION_VARIABLE, Location, openStore } from "../core/io/store/location.ts";
import type { Store } from "../core/io/store/store.ts";
import { encodeFailure } from "../core/runs/caught.ts";
import { type Code, readCode } from "../core/runs/code.ts";
import type { Execution } from "../schemas/run.ts";

/** The part of Lambda's context that handlers use. The local engine supplies the same. */
export type LambdaContext = { getRemainingTimeInMillis(): number };
export type Handler<Result> = (event: unknown, context: LambdaContext) => Promise<Result>;

export type Runtime = { store: Store; code: Code };

// A task streams large buffers through a small heap, which V8 would otherwise collect in full every few of them.
setFlagsFromString("--heap-growing-percent=300");

let opened: Promise<Runtime> | undefined;

/** The store and the code's hashes, read once in each Lambda instance or worker. */
export function runtime(): Promise<Runtime> {
  opened ??= openStore(Location.parse(JSON.parse(process.env[LOCATION_VARIABLE] ?? "null"))).then(
    (store) => ({
      store,
      // Bundled, this file lies beside the handlers.
      code: readCode(new URL(".", import.meta.url)),
    }),
  );
  return opened;
}

export function assertSameCode(execution: Execution, code: Code): void {
  if (execution.code === code.version) return;
  throw new Failure(
    "code_mismatch",
    `the run was planned by code ${execution.code.slice(0, 12)}, but the handlers are ${code.version.slice(0, 12)}`,
    { hint: "Use one version for both (on AWS, run `npx sst deploy` with this one), then build again." },
  );
}

/** Lambda's JSON log format makes the object the line's `message`. A local build shows its progress from the records instead. */
export function log(name: string, run: string, fields: Record<string, unknown>): void {
  if (process.env.AWS_LAMBDA_FUNCTION_NAME) console.log({ run, function: name, ...fields });
}

/** Of an error, Lambda hands on only the name and the message, so a Failure's problems travel in that. */
export function withProblems<Result>(handler: Handler<Result>): Handler<Result> {
  return (event, context) =>
    handler(event, context).catch((error: unknown) => {
      throw error instanceof Failure ? encodeFailure(error) : error;
    });
}
