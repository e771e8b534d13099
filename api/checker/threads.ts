// Spreads `verify`'s batches over the cores.
import { availableParallelism } from "node:os";
import { type Batch, type CheckedLine, type Checker, ON_THIS_THREAD } from "../../core/audit/batches.ts";
import type { Samples } from "../../core/audit/samples.ts";
import { sumOf } from "../../core/math/numbers.ts";
import type { Release } from "../../core/release/read/open.ts";
import { type SharedLedger, sharedLedger } from "../../core/tables/ledger.ts";
import { Thread } from "../../core/threads.ts";
import { CHECKER } from "../paths.ts";

export type ToChecker = Batch | { ledger: SharedLedger; samples: Samples };

/** Compressed. A smaller release is checked before threads would have started. */
const LEAST_BYTES = 4 << 20;
/** One thread reads and hashes for all, and cannot feed more. */
const MAX_THREADS = 6;
const BATCHES_A_THREAD = 8;

export function checkerFor({ held }: Release): Checker {
  const count = Math.min(MAX_THREADS, availableParallelism());
  return count > 1 && sumOf(held, ({ bytes }) => bytes) >= LEAST_BYTES ? onThreads(count) : ON_THIS_THREAD;
}

export function onThreads(count: number, script: URL = CHECKER): Checker {
  const threads = Array.from({ length: count }, () => new Thread<ToChecker, CheckedLine[]>(script));
  return {
    width: count * BATCHES_A_THREAD,
    begin(ledger, samples) {
      const message = { ledger: sharedLedger(ledger), samples };
      for (const thread of threads) void thread.ask(message);
      return (batch) =>
        threads.reduce((a, b) => (b.unanswered < a.unanswered ? b : a)).ask(batch, [batch.bytes.buffer]);
    },
    close: () => Promise.all(threads.map((thread) => thread.close())),
  };
}
