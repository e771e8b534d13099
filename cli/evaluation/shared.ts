// What `evaluate` does alike for both tasks.
import { writeFile } from "node:fs/promises";
import type { StoreOptions } from "../../api/target.ts";
import { Failure, messageOf } from "../../core/errors.ts";
import type { Wanted } from "../../core/loop/outside.ts";
import { printable } from "../../core/problem-text.ts";
import { withInterval } from "../../core/report/numbers.ts";
import type { TaskName } from "../../schemas/agent-protocol.ts";
import type { Estimate } from "../../schemas/leaderboard.ts";
import type { EntryOptions } from "../agent/entry.ts";
import type { OutputOptions } from "../output.ts";

export type Options = OutputOptions &
  StoreOptions &
  Wanted &
  EntryOptions & {
    task: TaskName;
    agent: string;
    against?: string;
    turns?: number;
    log?: string;
    page?: string;
    writerEndpoint?: string;
    writerModel?: string;
    readerEndpoint?: string;
    readerName?: string;
  };

export const YOURS = "your agent";
export const NOT_RUN = "The agent was not run: all of this is from the checkpoint. --fresh runs it again.";

export async function save(path: string, flag: string, text: string | Iterable<string>): Promise<void> {
  await writeFile(path, text).catch((error: unknown) => {
    throw new Failure("bad_call", messageOf(error), {
      hint: `Name another file with ${flag}. No answer is lost.`,
    });
  });
}

/** Marks that drive a terminal or break a line are escaped as JSON allows, so the log can be shown as it is. */
export function* logLines(readers: number[], turnsOf: (reader: number) => object[]): Generator<string> {
  for (const reader of readers)
    for (const turn of turnsOf(reader)) yield `${printable(JSON.stringify(turn))}\n`;
}

export function shown(estimate: Estimate): string {
  return estimate.value === null ? "-" : withInterval(estimate, 2);
}

export function leadLine(
  against: string,
  leads: string,
  shares: { wins: number | null; losses: number | null },
): string {
  const [won, lost] = [shares.wins, shares.losses].map((share) => Math.round(100 * (share ?? 0)));
  return `Less ${against}, reader by reader: ${leads}; ahead with ${won}% of readers, behind with ${lost}%`;
}
