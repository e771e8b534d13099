import { CommanderError } from "commander";
import type { StoreOptions, Target } from "../api/target.ts";
import { problemsOf } from "../core/errors.ts";
import { describeProblem, printable } from "../core/problem-text.ts";
import type { Problem } from "../schemas/problem.ts";

export type OutputOptions = { json?: boolean; debug?: boolean };

/** A command's result goes to stdout: `value` with --json, and otherwise `lines`. */
export function printResult(options: OutputOptions, value: unknown, lines: string[]): void {
  const shown = options.json ? JSON.stringify(value, null, 2).split("\n") : lines;
  process.stdout.write(shown.map((line) => `${printable(line)}\n`).join(""));
}

export function printWarning(warning: string | undefined): void {
  if (warning) printNote(`warning: ${warning}`);
}

/** Progress and warnings go to stderr. */
export function printNote(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}

/** Lines whose cells are padded into columns. */
export function columns(rows: (string | number)[][]): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [i, cell] of row.entries()) widths[i] = Math.max(widths[i] ?? 0, String(cell).length);
  }
  return rows.map((row) =>
    row
      .map((cell, i) => String(cell).padEnd(widths[i]))
      .join("  ")
      .trimEnd(),
  );
}

/** Prints what went wrong and gives the exit status. */
export function reportError(error: unknown, options: OutputOptions): number {
  const usage = error instanceof CommanderError;
  const problems: Problem[] = usage ? [{ code: "bad_call", message: error.message }] : problemsOf(error);
  // Commander has printed its own message already.
  if (!usage)
    for (const line of problems.flatMap((problem) => describeProblem(problem, options.debug)))
      printNote(line);
  if (options.json) {
    const errors = problems.map(({ stack, ...rest }) => (options.debug ? { ...rest, stack } : rest));
    printResult(options, { errors }, []);
  }
  return problems.some(({ code }) => code === "bad_call" || code === "bad_manifest") ? 2 : 1;
}

/** A command about one run, ready to paste into a shell. */
export function runCommand(
  command: "status" | "stop" | "resume",
  run: string,
  { aws }: Target,
  options: StoreOptions,
): string {
  const store = options.store === undefined ? [] : ["--store", options.store];
  const words = ["novel-feedback", command, run, ...(aws ? ["--aws", "--stage", aws.stage] : store)];
  return words
    .map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`))
    .join(" ");
}
