// A release before it has a version, from what the stages have made.

import pkg from "../../../package.json" with { type: "json" };
import type { Output } from "../../../schemas/common.ts";
import { Split } from "../../../schemas/common.ts";
import { withoutDefault } from "../../../schemas/manifest.ts";
import type { Draft } from "../../../schemas/release.ts";
import { FORMAT_VERSION, rowCount } from "../../../schemas/release.ts";
import type { TablePart } from "../../io/table-writer.ts";
import { TABLES, tableNamed } from "../../tables/tables.ts";
import { CALIBRATE } from "../calibrate/stage.ts";
import type { Releasable, RunView } from "../stage.ts";
import { Documents, Parts, resultOf, resultsOf, stagesReadBy } from "../stage.ts";
import { sourceEntries } from "./source-entries.ts";

const RAW_POLICY =
  "Each raw file is stored once, under its SHA-256, after its checksum matched, and is never changed or released. " +
  "Sources that are neither open nor granted are recorded here and were never requested.";

const PERSONAL_POLICY =
  " The files of a personal or granted source are stored apart, where they can be erased.";

async function released(view: RunView, reads: Releasable): Promise<unknown[]> {
  const stages = stagesReadBy({ reads }, view.stages);
  return (await Promise.all(stages.map((stage) => resultsOf(view, stage)))).flat();
}

/** Every table part with its path in the release. Parts are numbered in the order of their tasks. */
export async function tableFiles(view: RunView): Promise<{ path: string; part: TablePart }[]> {
  const parts = (await released(view, "parts")).flatMap((result) => Parts.parse(result).parts);
  // A part of an unknown table must not be left out unsaid.
  for (const { table } of parts) tableNamed(table);
  return TABLES.flatMap(({ name }) =>
    Split.options.flatMap((split) =>
      parts
        .filter((part) => part.table === name && part.split === split)
        .map((part, i) => ({ path: `data/${name}/${split}-${String(i).padStart(5, "0")}.jsonl.gz`, part })),
    ),
  );
}

export async function resultFiles(view: RunView): Promise<{ path: string; output: Output }[]> {
  return (await released(view, "documents")).flatMap((result) =>
    Object.entries(Documents.parse(result).documents).map(([path, output]) => ({ path, output })),
  );
}

export async function draftOf(view: RunView): Promise<Draft> {
  const { manifest } = view.request;
  const { dataset, seed, simulation, evaluation = null, max_quarantined, require, exclude } = manifest;
  const own = view.stages.flatMap(({ settings }) => {
    const value = settings && manifest[settings.key];
    return settings && value !== undefined ? [[settings.key, settings.released?.(value) ?? value]] : [];
  });
  const { simulator_version, complete_novel_count } = await resultOf(view, CALIBRATE);
  const files = (await tableFiles(view)).map(({ path, part: { key, ...file } }) => ({ path, ...file }));
  return {
    format_version: FORMAT_VERSION,
    dataset,
    generator: { name: pkg.name, version: pkg.version, simulator_version },
    raw_policy: RAW_POLICY + (view.request.files.some(({ personal }) => personal) ? PERSONAL_POLICY : ""),
    download_count: view.request.files.length,
    novel_count: rowCount(files, "novels"),
    complete_novel_count,
    chapter_count: rowCount(files, "chapters"),
    trajectory_count: rowCount(files, "trajectories"),
    state_update_example_count: rowCount(files, "state_updates"),
    parameters: {
      seed,
      simulation: withoutDefault(simulation),
      ...(manifest.split_by === "author" && { split_by: manifest.split_by }),
      evaluation,
      max_quarantined,
      require,
      exclude: [...new Set(exclude)].sort(),
      ...Object.fromEntries(own),
    },
    sources: await sourceEntries(view),
    files,
    documents: (await resultFiles(view)).map(({ path, output: { key, ...file } }) => ({ path, ...file })),
  };
}
