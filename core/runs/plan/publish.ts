// The tasks from seal to commit, and what a finished run reports.
import * as z from "zod";
import pkg from "../../../package.json" with { type: "json" };
import { Split } from "../../../schemas/common.ts";
import { CalibrateResult, TabulateResult } from "../../../schemas/gate.ts";
import {
  type CommitInput,
  type Draft,
  FORMAT_VERSION,
  type Outcome,
  type SealInput,
  SealResult,
  type UploadInput,
  UploadResult,
} from "../../../schemas/release.ts";
import { CheckResult, SimulateResult } from "../../../schemas/simulation.ts";
import { TABLES, type Table } from "../../../schemas/tables.ts";
import { readJson } from "../../io/store/objects.ts";
import { sourceEntries } from "../../stages/seal/source-entries.ts";
import { DOUBT } from "../../text/structure/notes.ts";
import { type RunView, resultOf, resultsOf, type Task } from "./run-view.ts";

const RAW_POLICY =
  "Each raw file is stored once, under its SHA-256, after its checksum matched, and is never changed or released. " +
  "Sources that are neither open nor granted are recorded here and were never requested.";

const FILES_AN_UPLOAD = 16;

const Checks = z.object({
  checks: z.array(z.object({ id: z.number(), name: z.string(), status: z.string() })),
});

/** Every table part with its path in the release. Parts are numbered in the order of their tasks. */
async function tableFiles(view: RunView): Promise<UploadInput["files"]> {
  const parts = [
    await resultOf(view, "calibrate", CalibrateResult),
    ...(await resultsOf(view, "tabulate", TabulateResult)),
    ...(await resultsOf(view, "simulate", SimulateResult)),
  ].flatMap((result) => result.parts);
  return TABLES.flatMap((table) =>
    Split.options.flatMap((split) =>
      parts
        .filter((part) => part.table === table && part.split === split)
        .map((part, i) => ({ path: `data/${table}/${split}-${String(i).padStart(5, "0")}.jsonl.gz`, part })),
    ),
  );
}

async function resultFiles(view: RunView): Promise<CommitInput["results"]> {
  const { calibration } = await resultOf(view, "calibrate", CalibrateResult);
  const { quality, leaderboard } = await resultOf(view, "check", CheckResult);
  return [
    { path: "calibration.json", output: calibration },
    ...(leaderboard ? [{ path: "leaderboard.json", output: leaderboard }] : []),
    { path: "quality.json", output: quality },
  ];
}

async function draftOf(view: RunView): Promise<Draft> {
  const {
    dataset,
    seed,
    simulation,
    evaluation = null,
    max_quarantined,
    require,
    exclude,
  } = view.request.manifest;
  const { simulator_version, complete_novel_count } = await resultOf(view, "calibrate", CalibrateResult);
  const files = (await tableFiles(view)).map(({ path, part: { key, ...file } }) => ({ path, ...file }));
  const rowsOf = (table: Table): number =>
    files.reduce((sum, file) => sum + (file.table === table ? file.rows : 0), 0);
  return {
    format_version: FORMAT_VERSION,
    dataset,
    generator: { name: pkg.name, version: pkg.version, simulator_version },
    raw_policy: RAW_POLICY,
    download_count: view.request.files.length,
    novel_count: rowsOf("novels"),
    complete_novel_count,
    chapter_count: rowsOf("chapters"),
    trajectory_count: rowsOf("trajectories"),
    state_update_example_count: rowsOf("state_updates"),
    parameters: {
      seed,
      simulation,
      evaluation,
      max_quarantined,
      require,
      exclude: [...new Set(exclude)].sort(),
    },
    sources: await sourceEntries(view),
    files,
    documents: (await resultFiles(view)).map(({ path, output: { bytes, sha256 } }) => ({
      path,
      bytes,
      sha256,
    })),
  };
}

export async function planSeal(view: RunView): Promise<Task<SealInput>[]> {
  return [{ input: { version: view.request.manifest.version, draft: await draftOf(view) } }];
}

export async function planUpload(view: RunView): Promise<Task<UploadInput>[]> {
  const { version, unchanged } = await resultOf(view, "seal", SealResult);
  const { dataset } = view.request.manifest;
  const files = unchanged ? [] : await tableFiles(view);
  // Dealt out in turn, so that no task gets all of the largest table.
  const tasks = Array.from({ length: Math.ceil(files.length / FILES_AN_UPLOAD) }, () => ({
    input: { dataset, version, files: [] as typeof files },
  }));
  for (const [i, file] of files.entries()) tasks[i % tasks.length].input.files.push(file);
  return tasks;
}

export async function planCommit(view: RunView): Promise<Task<CommitInput>[]> {
  const { unchanged, ...sealed } = await resultOf(view, "seal", SealResult);
  const draft = await draftOf(view);
  // An adopted file may be compressed otherwise than this build's own.
  const results = await resultsOf(view, "upload", UploadResult);
  const uploaded = new Map(results.flatMap(({ files }) => files).map((file) => [file.path, file]));
  const files = draft.files.map((file) => uploaded.get(file.path) ?? file);
  return [{ input: { manifest: { ...draft, ...sealed, files }, results: await resultFiles(view) } }];
}

export async function outcomeOf(view: RunView): Promise<Outcome> {
  const { dataset, novel_count, trajectory_count, state_update_example_count, sources } = await draftOf(view);
  const files = sources.flatMap((source) => source.files);
  const { quality } = await resultOf(view, "check", CheckResult);
  const { checks } = await readJson(view.store, quality.key, Checks);
  return {
    dataset,
    ...(await resultOf(view, "seal", SealResult)),
    novel_count,
    trajectory_count,
    state_update_example_count,
    records_quarantined: files.reduce((sum, file) => sum + (file.records_quarantined ?? 0), 0),
    doubtful_files: files.filter(({ notes }) => notes?.some((note) => note.startsWith(DOUBT))).length,
    failed_checks: checks.filter(({ status }) => status === "fail").map(({ id, name }) => `${id} (${name})`),
  };
}
