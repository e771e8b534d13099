// What the commands that take a RELEASE print on the way.

import type { Release } from "../core/release/read/open.ts";
import { describeWithdrawal } from "../core/release/read/open.ts";
import { printNote } from "./output.ts";

/** A long job reports this often. */
const PROGRESS_MS = process.stderr.isTTY ? 2000 : 10_000;

export function noteWithdrawal({ name, withdrawal }: Release): void {
  if (withdrawal) printNote(`warning: ${name} ${describeWithdrawal(withdrawal)}`);
}

export function fileProgress(verb: string): (done: number, total: number) => void {
  let shown = performance.now();
  return (done, total) => {
    if (performance.now() - shown < PROGRESS_MS) return;
    shown = performance.now();
    printNote(`${verb} ${done}/${total} files`);
  };
}
