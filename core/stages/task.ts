// What a stage's run.ts is given, and exports as `task`.

import type * as z from "zod";
import type { Output } from "../../schemas/common.ts";
import type { CheckedStore } from "../io/store/checked.ts";
import type { Workspace } from "../io/store/workspace.ts";

/** A task's answer when it has saved its progress and needs another call to finish. */
export const UNFINISHED = Symbol("unfinished");

export type TaskContext = {
  /** It gives raw files, and each `Output` in the task's input, only as they were written. */
  store: CheckedStore;
  workspace: Workspace;
  /** The task's key, as in the name of its folder. */
  key: string;
  /** Milliseconds until the function is killed. */
  timeLeft(): number;
};

export type RunTask<Input = unknown> = (input: Input, context: TaskContext) => Promise<unknown>;

export function taskOf<Input>(schema: z.ZodType<Input>, run: RunTask<Input>): RunTask {
  return (input, context) => run(schema.parse(input), context);
}

/** Saves values as the JSON `documents` of a result. Those that are undefined are left out. */
export async function saveDocuments(
  workspace: Workspace,
  values: Record<string, unknown>,
): Promise<Record<string, Output>> {
  const documents: Record<string, Output> = {};
  for (const [path, value] of Object.entries(values)) {
    if (value !== undefined)
      documents[path] = await workspace.save(path, `${JSON.stringify(value, null, 2)}\n`);
  }
  return documents;
}
