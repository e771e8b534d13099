// Problems as a terminal or a mail shows them.
import type { Problem } from "../schemas/problem.ts";

/** Control characters, and the marks that reorder a line, would let a source's text drive the terminal. */
const UNSAFE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

export function printable(line: string): string {
  return line.replace(UNSAFE, escaped);
}

export function describeProblem(problem: Problem, debug = false): string[] {
  const { source, file, line, message, details = [], hint, stack } = problem;
  const place = file && line !== undefined ? `${file}:${line}` : file;
  const where = [source && `source ${source}`, place].filter(Boolean).join(", ");
  return [
    `error: ${where && `${where}: `}${message}`,
    ...details.map((detail) => `    ${detail}`),
    ...(hint ? [`  ${hint}`] : []),
    ...(debug && stack ? stack.split("\n") : []),
  ];
}
