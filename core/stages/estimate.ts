// What a dry run tells a stage, and what the stage answers.

import type { RequestedFile } from "../../schemas/request.ts";
import type { About } from "../../schemas/run.ts";
import type { Kind } from "../sources/kind.ts";
import type { RunView, Task } from "./stage.ts";

/** `download` says that neither the store nor this machine has it. Sizes are guesses where no pin gives them. */
export type SizedFile = RequestedFile & { kind: Kind; bytes: number; textBytes: number; download: boolean };

export type Outlook<Input = unknown> = {
  view: RunView;
  files: SizedFile[];
  /** False while what the stage reads does not exist, so that none of its tasks can be listed. */
  planned: boolean;
  tasks: Task<Input>[];
  /** Those of `tasks` that have no result in the store. */
  pending: Task<Input>[];
  /** The tasks, and the bytes that they release, of the stages before it. */
  earlier: { run: number; reused: number; bytes: number }[];
};

export type Estimate = {
  /** The tasks expected beyond those that could be listed. */
  unplanned?: number;
  /** Whether that number is certain. By default, only if it is 0. */
  exact?: boolean;
  /** Of all the tasks that run. */
  seconds?: number;
  /** What all of its tasks add to a new release. */
  bytes?: number;
};

/** Text bytes for each byte of a .gz file. */
export const GZIP_RATIO = 4;

/** For a stage that has `count` tasks of `seconds` in all, if none can be reused. */
export function unlessReused({ planned, tasks, pending }: Outlook, count: number, seconds: number): Estimate {
  return planned
    ? { seconds: (seconds * pending.length) / (tasks.length || 1) }
    : { unplanned: count, seconds };
}

export function filesBeyond(files: SizedFile[], done: { about: About }[]): SizedFile[] {
  const names = new Set(done.map(({ about }) => `${about.source}/${about.file}`));
  return files.filter(({ source_id, name }) => !names.has(`${source_id}/${name}`));
}
