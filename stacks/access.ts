// Who may touch which keys. A "*" stands for any text, as it does in IAM.
import { CACHE_PREFIXES, keys } from "../core/io/store/layout.ts";
import type { FunctionName, Stage } from "../schemas/run.ts";

export type Access = {
  read: string[];
  write: string[];
  remove?: string[];
  /** Keys that match `write`, but are someone else's to write. */
  neverWrite?: string[];
};

const RAW = keys.raw("*");
const STAGED = `${keys.staged("*")}*`;
const RUNS = `${keys.runs}*`;
const RELEASES = `${keys.datasets}*`;
const CLAIMS = keys.claim("*", "*");
const TABLES = `${keys.release("*", "*")}data/*.jsonl.gz`;
const WITHDRAWALS = keys.withdrawal("*", "*");
const SIGNATURES = `${keys.signatures("*", "*")}*`;
export const QUARANTINE = keys.quarantine("*", "*");
export const INDEX = keys.index("*");

/** Any stage, in a key. */
const ANY = "*" as Stage;
export const BATCHES = keys.batches("*", ANY);

function results(...stages: Stage[]): string[] {
  return stages.map((stage) => `${keys.stageResults(stage)}*`);
}

/** Every stage reads its own task list and writes its own records. */
function task(stage: Stage, { read = [], write = [], ...rest }: Partial<Access>): Access {
  return {
    read: [keys.taskList("*", stage), ...read],
    write: [`${keys.records("*", stage)}*`, ...write],
    ...rest,
  };
}

/** A stage whose results are reused also has a folder of its own, and looks for what it wrote before. */
function cachedTask(stage: Stage, { read = [], write = [], ...rest }: Partial<Access>): Access {
  const own = [...results(stage), ...write];
  return task(stage, { read: [...own, ...read], write: own, ...rest });
}

export const FUNCTION_ACCESS: Record<FunctionName, Access> = {
  plan: {
    read: [RUNS, ...results("calibrate", "check")],
    write: [
      keys.taskList("*", ANY),
      BATCHES,
      keys.stagePlan("*", ANY),
      keys.collected("*", ANY),
      keys.failure("*"),
      keys.outcome("*"),
    ],
  },
  fetch: cachedTask("fetch", { write: [RAW, STAGED], remove: [STAGED] }),
  split: cachedTask("split", { read: [RAW] }),
  parse: cachedTask("parse", { read: [RAW, ...results("split")], write: [QUARANTINE] }),
  merge: cachedTask("merge", { read: results("parse") }),
  calibrate: cachedTask("calibrate", { read: results("parse", "merge") }),
  tabulate: cachedTask("tabulate", { read: results("parse", "calibrate") }),
  simulate: cachedTask("simulate", { read: results("calibrate") }),
  evaluate: cachedTask("evaluate", { read: results("calibrate") }),
  check: cachedTask("check", { read: results("calibrate", "simulate", "evaluate") }),
  seal: task("seal", { read: [RELEASES], write: [CLAIMS] }),
  upload: task("upload", {
    read: [TABLES, ...results("calibrate", "tabulate", "simulate")],
    write: [TABLES],
  }),
  commit: task("commit", {
    read: [RELEASES, ...results("calibrate", "check")],
    write: [`${keys.release("*", "*")}*`, INDEX],
    neverWrite: [CLAIMS, TABLES, WITHDRAWALS, SIGNATURES],
  }),
};

/** Whoever runs the CLI with --aws: `build`, `stop`, `gc`, `withdraw` and `sign` write, and the rest read. */
export const OPERATOR_ACCESS: Access = {
  read: [RAW, RELEASES, RUNS, QUARANTINE, ...CACHE_PREFIXES.map((prefix) => `${prefix}*`)],
  write: [RAW, RUNS, WITHDRAWALS, SIGNATURES, INDEX],
  remove: [RUNS, ...CACHE_PREFIXES.map((prefix) => `${prefix}*`)],
};
