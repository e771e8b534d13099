// Runs a definition on aws-local-stepfunctions, and makes it behave as Step Functions does where the two differ.
import { StateMachine, type StateMachineDefinition } from "aws-local-stepfunctions";
import type { Machine } from "../../functions/workflow.ts";
import type { CaughtError } from "../../schemas/run.ts";
import { type LoweredTask, lower, READ_ITEMS } from "./lower.ts";
import type { Reply } from "./worker.ts";

export const MAX_PAYLOAD_BYTES = 256 * 1024;

export type Services = {
  /** By Resource. A Task with any other Resource is refused before the run starts. */
  functions: Record<string, (event: unknown) => Promise<Reply>>;
  readItems(key: string): Promise<unknown[]>;
};

export type Ending = { output: unknown } | { error: CaughtError };

export async function runMachine(definition: Machine, input: object, services: Services): Promise<Ending> {
  shimNode20();
  const { machine, tasks } = lower(definition);
  const running = new Set<Promise<unknown>>();
  let current: string | undefined;

  function handlerOf(task: LoweredTask): (event: unknown) => Promise<unknown> {
    const work = workOf(task, services);
    return async (event) => {
      if (!task.within) {
        current = task.name;
        await Promise.allSettled(running);
      } else if (task.within !== current) {
        // The library goes on starting a failed Map's queued items. Leaving them unanswered would leak timers.
        throw stateError("States.Runtime", "the Map has already failed");
      }
      const call = work(event);
      running.add(call);
      return call.finally(() => running.delete(call));
    };
  }

  const taskResourceLocalHandlers = Object.fromEntries(
    tasks.map((task) => [task.name, handlerOf(task)]),
  ) as never;
  const engine = new StateMachine(machine as StateMachineDefinition, {
    validationOptions: { noValidate: true },
  });
  try {
    return {
      output: await engine.run(limited(input) as never, { overrides: { taskResourceLocalHandlers } }).result,
    };
  } catch (error) {
    const { name, message } = ((error as Error).cause ?? error) as Error;
    return { error: { Error: name, Cause: message } };
  } finally {
    current = undefined;
    await Promise.allSettled(running);
  }
}

function workOf({ name, resource }: LoweredTask, services: Services): (event: unknown) => Promise<unknown> {
  if (resource === READ_ITEMS) {
    return async (event) => (await services.readItems((event as { Key: string }).Key)).map(limited);
  }
  if (!Object.hasOwn(services.functions, resource)) {
    throw new Error(`the local engine cannot run state "${name}": no function is known as ${resource}`);
  }
  return async (event) => {
    const reply = await services.functions[resource](limited(event));
    if ("error" in reply) throw stateError(reply.error.errorType, JSON.stringify(reply.error));
    return limited(reply.result ?? null);
  };
}

/** The value as it would arrive after a trip through JSON, if it is small enough to make one. */
function limited(value: unknown): unknown {
  const json = JSON.stringify(value);
  if (Buffer.byteLength(json) <= MAX_PAYLOAD_BYTES) return JSON.parse(json);
  // On AWS, States.ALL does not catch this error.
  const error = stateError(
    "States.DataLimitExceeded",
    `a payload of ${Buffer.byteLength(json)} bytes is over 256 KiB`,
  );
  throw Object.assign(error, { isRetryable: false, isCatchable: false });
}

function stateError(name: string, cause: string): Error {
  return Object.assign(new Error(cause), { name });
}

/** The library's only use of anything newer than Node 20. */
function shimNode20(): void {
  (Promise as { withResolvers?: () => object }).withResolvers ??= () => {
    const resolvers: Record<string, unknown> = {};
    resolvers.promise = new Promise((resolve, reject) => Object.assign(resolvers, { resolve, reject }));
    return resolvers;
  };
}
