import type { TaskStatus } from "../../../schemas/run.ts";
import { Failure } from "../../errors.ts";

/** On AWS each zone is a bucket of its own. Keys are the same in every store. */
export type Zone = "raw" | "work" | "releases" | "personal";

export function zoneOf(key: string): Zone {
  if (key.startsWith("raw/")) return "raw";
  if (key.startsWith(keys.personal)) return "personal";
  return key.startsWith("releases/") ? "releases" : "work";
}

const HOME = /^personal\/[^/]+\//;

/** A personal source's folder is laid out as a store is. This gives that folder, or "", and the key within it. */
export function splitHome(key: string): [home: string, inner: string] {
  const home = HOME.exec(key)?.[0] ?? "";
  return [home, key.slice(home.length)];
}

/** Whether it is a source's own bytes, which no task can make again. */
export function isRaw(key: string): boolean {
  return zoneOf(splitHome(key)[1]) === "raw";
}

function isPermanent(key: string): boolean {
  return zoneOf(key) === "raw" || zoneOf(key) === "releases";
}

/** The one object beside the releases that is ever replaced. */
const INDEX = /^releases\/[^/]+\/index\.json$/;

export function isWriteOnce(key: string): boolean {
  return isPermanent(key) && !INDEX.test(key);
}

export function assertRemovable(key: string): void {
  if (isPermanent(key) || key.startsWith(keys.quarantines)) {
    throw new Failure("refused_by_policy", `${key} is permanent and cannot be removed`);
  }
}

/** True for a relative path that stays inside its folder on every file system. */
export function isSafePath(path: string): boolean {
  return path.split("/").every((part) => /^[^\\:\p{Cc}]+$/u.test(part) && part !== "." && part !== "..");
}

export function assertKey(key: string): void {
  // Users name what is under manifests/, and only Linux reads it, where a title may have a colon.
  const path = key.startsWith(keys.manifests) ? key.replaceAll(":", "_") : key;
  if (!isSafePath(path.replace(/\/$/, ""))) {
    throw new Failure("bad_call", `${JSON.stringify(key)} is not a key that a store can hold`);
  }
}

/**
 * In `ingest` a failed task stops no other, so that one run reports every bad source. In `derive` it ends the
 * run. So it does in `publish`, whose results depend on the state of the releases, and are never reused.
 */
export type Phase = "ingest" | "derive" | "publish";

/** What decides where a stage's objects lie. */
export type StageName = { name: string; phase: Phase };

/** The prefixes whose content can be rebuilt, and so may expire or be collected. */
export const CACHE_PREFIXES = ["processed/", "derived/"] as const;

export function isCached(key: string): boolean {
  return CACHE_PREFIXES.some((prefix) => splitHome(key)[1].startsWith(prefix));
}

/** Names that end in "/" are prefixes. */
export const keys = {
  rawFiles: "raw/sha256/",
  raw: (sha256: string): string => keys.rawFiles + sha256,
  answers: (personal?: string): string => (personal ? `${keys.home(personal)}answers/` : "raw/answers/"),
  /** A language model's answer, by the hash of its request. */
  answer: (request: string, personal?: string): string => `${keys.answers(personal)}${request}.json`,
  staging: "processed/staged/",
  /** Pieces of an unfinished download. */
  staged: (sha256: string): string => `${keys.staging}${sha256}/`,
  /** A folder's unfinished writes. They lie apart so that a killed build leaves nothing in raw/ or a release. */
  scratch: "tmp/",

  stageResults: ({ name, phase }: StageName): string =>
    `${phase === "ingest" ? "processed" : "derived"}/${name}/`,
  task: (stage: StageName, taskKey: string, personal?: string): string =>
    `${keys.home(personal)}${keys.stageResults(stage)}${taskKey}/`,
  marker: (taskFolder: string): string => `${taskFolder}_done.json`,
  quarantines: "quarantine/",
  quarantined: (fileSha256: string): string => `quarantine/${fileSha256}/`,
  quarantine: (fileSha256: string, taskKey: string): string => `quarantine/${fileSha256}/${taskKey}.jsonl`,

  personal: "personal/",
  /** What comes before the keys of a personal source's files, results and quarantine. Nothing, for any other. */
  home: (personal?: string): string => (personal === undefined ? "" : `${keys.personal}${personal}/`),
  copies: (source: string): string => `${keys.home(source)}raw/`,
  rewritten: (source: string): string => `${keys.copies(source)}rewritten/`,
  /** For each pinned file, a record of its copy. */
  copyRecords: (source: string): string => `${keys.home(source)}files/`,
  /** For each model that `train --source` made, a record of the copies that it learned from. */
  models: (source: string): string => `${keys.home(source)}models/`,
  /** Who was in a copy, once its records are gone. */
  rosters: (source: string): string => `${keys.home(source)}rosters/`,
  /** For a build: the requests in files that it does not read. */
  requests: (source: string): string => `${keys.home(source)}requests/`,
  terms: (source: string): string => `${keys.home(source)}terms.json`,
  secrets: (source: string): string => `${keys.home(source)}keys/`,
  tombstones: (source: string): string => `${keys.home(source)}tombstones/`,

  /** On AWS, a manifest that is put here is built. */
  manifests: "manifests/",

  runs: "runs/",
  run: (run: string): string => `runs/${run}/`,
  request: (run: string): string => `runs/${run}/request.json`,
  failure: (run: string): string => `runs/${run}/failure.json`,
  outcome: (run: string): string => `runs/${run}/outcome.json`,
  heartbeat: (run: string): string => `runs/${run}/heartbeat.json`,
  stopRequest: (run: string): string => `runs/${run}/stop.json`,
  resumeMark: (run: string): string => `runs/${run}/resume.json`,
  startedOver: (run: string): string => `runs/${run}/started-over.json`,
  stagePlan: (run: string, stage: string): string => `runs/${run}/${stage}/plan.json`,
  taskList: (run: string, stage: string): string => `runs/${run}/${stage}/tasks.jsonl`,
  batches: (run: string, stage: string): string => `runs/${run}/${stage}/batches.json`,
  /** All of a finished stage's records in one object. */
  collected: (run: string, stage: string): string => `runs/${run}/${stage}/collected.json`,
  records: (run: string, stage: string): string => `runs/${run}/${stage}/records/`,
  /** The status is in the name so that one listing gives a stage's progress. */
  record: (run: string, stage: string, index: number, status: TaskStatus): string =>
    `${keys.records(run, stage)}${index}.${status}.json`,
  /** Where Step Functions writes the results of a Distributed Map. */
  mapResults: "runs/_maps",

  datasets: "releases/",
  dataset: (dataset: string): string => `releases/${dataset}/`,
  release: (dataset: string, version: string): string => `releases/${dataset}/${version}/`,
  index: (dataset: string): string => `releases/${dataset}/index.json`,
  claims: (dataset: string): string => `releases/${dataset}/claims/`,
  claim: (dataset: string, version: string): string => `releases/${dataset}/claims/${version}.json`,
  withdrawal: (dataset: string, version: string): string => `releases/${dataset}/withdrawals/${version}.json`,
  signatures: (dataset: string, version: string): string => `releases/${dataset}/signatures/${version}/`,
} as const;

export function parseRecordKey(key: string): { index: number; status: TaskStatus } | undefined {
  const match = /\/(\d+)\.(run|reused|failed)\.json$/.exec(key);
  return match ? { index: Number(match[1]), status: match[2] as TaskStatus } : undefined;
}
