// What a stage is. The state machine, the functions and their roles, the bundles, progress, cost and the dry run
// all follow from this. A stage's folder has the definition in stage.ts and the work of one task in run.ts.

import * as z from "zod";
import { Output } from "../../schemas/common.ts";
import type { Problem } from "../../schemas/problem.ts";
import { ReleasePath } from "../../schemas/release.ts";
import type { Request, RequestedFile } from "../../schemas/request.ts";
import type { About, TaskRecord } from "../../schemas/run.ts";
import type { StageName } from "../io/store/layout.ts";
import type { Store } from "../io/store/store.ts";
import { TablePart } from "../io/table-writer.ts";
import type { Kind } from "../sources/kind.ts";

export type Task<Input = unknown> = {
  input: Input;
  about?: About;
  /** What its result depends on, where that is less than the whole input. */
  identity?: object;
  /** Tasks of one lane run one after another. Without one, a task may run beside any other. */
  lane?: string;
  /** The personal source whose records it writes one by one. Its results lie in that source's folder. */
  personal?: string;
};

/** What a plan is made from: the request, and the records of the stages that have finished. */
export type RunView = {
  store: Store;
  request: Request;
  stages: Stage[];
  records(stage: Stage): Promise<TaskRecord[]>;
};

/** Patterns of keys. A "*" stands for any text, as it does in IAM. */
export type KeyAccess = {
  read?: string[];
  write?: string[];
  remove?: string[];
  /** Keys that match `write`, but are someone else's to write. */
  neverWrite?: string[];
};

/** A result's `parts` go into the release's tables, and its `documents` beside them, by their paths there. */
export type Releasable = "parts" | "documents";

export type Stage<Input = unknown, Result = unknown> = StageName & {
  /** The stages whose outputs its tasks read, or all that release something. */
  reads: Stage[] | Releasable;
  releases?: Releasable[];
  /** A key of the manifest that is this stage's own. Its value, or the `released` part, is among the release's parameters. */
  settings?: { key: string; schema: z.ZodType; released?(value: unknown): unknown };
  /** Each batch is a child execution that AWS bills, so tasks share this many. With 1, it does not fan out. */
  batches?: number;
  /** It holds something for every file, key or novel of a build, and so gets more memory. */
  large?: true;
  /** It mostly waits for the network or the disk, so a local worker takes several of its batches. */
  waits?: true;
  /** What its function may touch, besides its own results and those that it `reads`. */
  access?: KeyAccess;
  /** Some of its tasks, or with "only" all, are `personal`. */
  personal?: true | "only";
  /** Variables that its function alone is given, from SST's secrets. */
  secrets?: string[];
  /** A later plan opens its outputs, and not only its results. */
  openedByPlan?: true;
  /** The prefix under which its tasks keep unfinished downloads, whose size shows their progress. */
  staging?: string;
  result: z.ZodType<Result>;
  plan(view: RunView): Promise<Task<Input>[]>;
  /** What is wrong with its results, beyond the tasks that failed. */
  problems?(view: RunView): Promise<Problem[]>;
  /** For a dry run: its work, the speeds that this takes for granted, and any result that needs no run. */
  estimate(outlook: Outlook<Input>): Estimate | Promise<Estimate>;
  assumes?: string;
  foresee?(input: Input, store: Store): Promise<Result | undefined>;
};

/** The results of a stage in which no task failed. */
export async function resultsOf<Result>(view: RunView, stage: Stage<unknown, Result>): Promise<Result[]> {
  return (await view.records(stage)).map(({ result }) => stage.result.parse(result));
}

export async function resultOf<Result>(view: RunView, stage: Stage<unknown, Result>): Promise<Result> {
  return (await resultsOf(view, stage))[0];
}

export function stagesReadBy({ reads }: Pick<Stage, "reads">, all: Stage[]): Stage[] {
  return typeof reads === "string" ? all.filter(({ releases }) => releases?.includes(reads)) : reads;
}

/** The `result` of a stage that releases them. */
export const Parts = z.object({ parts: z.array(TablePart) });
export type Parts = z.infer<typeof Parts>;
export const Documents = z.object({ documents: z.record(ReleasePath, Output) });
export type Documents = z.infer<typeof Documents>;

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
  earlier: { stage: StageName; run: number; reused: number; bytes: number }[];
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
  /** What it would ask of a language model if no answer were recorded, and the most that it may. */
  tokens?: { expected: number; budget: number };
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
