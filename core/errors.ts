import type { Problem } from "../schemas/problem.ts";

type Context = Omit<Problem, "code" | "message" | "stack">;

/** An error that we expect and can explain. Anything else is a bug, and is reported as `internal`. */
export class Failure extends Error {
  override name = "Failure";
  readonly problems: Problem[];

  constructor(code: Problem["code"], message: string, context?: Context);
  constructor(problems: Problem[]);
  constructor(first: Problem["code"] | Problem[], message = "", context: Context = {}) {
    const problems = Array.isArray(first) ? first : [{ code: first, message, ...context }];
    super(problems.map((problem) => problem.message).join("\n"));
    this.problems = problems;
  }

  get code(): Problem["code"] {
    return this.problems[0].code;
  }
}

/** Worth another try as it is. The state machine retries errors of this name, and no others of ours. */
export class Transient extends Error {
  override name = "Transient";
}

export function messageOf(error: unknown): string {
  if (error instanceof AggregateError && !error.message) return messageOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system error, such as ENOENT. */
export function codeOf(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | undefined)?.code;
  return typeof code === "string" ? code : undefined;
}

/** Puts the name of a file inside an archive before the message of any `Failure` of `work`. */
export async function within<T>(name: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (name === "" || !(error instanceof Failure) || !/^(bad_|limit_)/.test(error.code)) throw error;
    // The line is the inner file's, and the message has it.
    throw new Failure(
      error.problems.map(({ line, ...problem }) => ({ ...problem, message: `${name}: ${problem.message}` })),
    );
  }
}

export function problemsOf(error: unknown, about: Context = {}): Problem[] {
  const stack = error instanceof Error ? error.stack : undefined;
  if (error instanceof Failure) return error.problems.map((problem) => ({ ...about, stack, ...problem }));
  const message = messageOf(error).replace(/\s+/g, " ");
  if (error instanceof Transient) {
    return [{ code: "store_failed", message, hint: "Check the store, then run the command again.", stack }];
  }
  return [{ ...about, code: "internal", message, hint: "This is a bug. --debug shows where.", stack }];
}
