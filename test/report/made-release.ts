// A release made in memory, for shapes and sizes that a real build would be slow to reach.
import { gzipSync } from "node:zlib";
import * as z from "zod";
import { renderDocuments } from "../../core/report/documents.ts";
import { Calibration } from "../../schemas/calibration.ts";
import { ChapterRow, chapterId, NovelRow, paragraphId } from "../../schemas/novels.ts";
import { Quality } from "../../schemas/quality.ts";
import { PublicManifest, SourceEntry } from "../../schemas/release.ts";
import { StateUpdateExample } from "../../schemas/state-updates.ts";
import { Trajectory, TrajectoryEvent } from "../../schemas/trajectories.ts";

const PLAIN_VALUES = ["x", "0".repeat(64), "1.0.0", 1, false];

/** The plainest value that a schema accepts, with `fields` in place of its own. */
export function plain(schema, fields = {}) {
  if (schema instanceof z.ZodObject) {
    const entries = Object.entries(schema.shape).map(([name, field]) => [name, plain(field)]);
    return { ...Object.fromEntries(entries), ...fields };
  }
  const candidates =
    schema instanceof z.ZodArray
      ? [0, 1, 2, 4, 5].map((length) => Array(length).fill(plain(schema.element)))
      : [undefined, null, ...(schema.options ?? []), ...PLAIN_VALUES];
  return candidates.find((value) => schema.safeParse(value).success);
}

export function source(id, spdx, fields = {}) {
  const license = { spdx, class: "test", publish: "text" };
  return plain(SourceEntry, { id, fetched: true, license, ...fields });
}

export function novel(novel_id, fields = {}) {
  return plain(NovelRow, { novel_id, chapter_count: 2, complete: true, has_text: true, ...fields });
}

function chaptersOf({ novel_id, chapter_count, has_text }, text) {
  const chapter = plain(ChapterRow);
  return Array.from({ length: chapter_count }, (_, i) => ({
    ...chapter,
    novel_id,
    chapter_id: chapterId(novel_id, i + 1),
    index: i + 1,
    paragraphs: [{ id: paragraphId(i + 1, 1), text: has_text ? text : "" }],
  }));
}

function trajectoryOn({ novel_id }) {
  const event = plain(TrajectoryEvent, { chapter_id: chapterId(novel_id, 1), paragraph_refs: ["ch01_p001"] });
  return plain(Trajectory, { trajectory_id: `t_${novel_id}`, novel_id, events: [event] });
}

function rowsOf(table, novels, text) {
  if (table === "novels") return novels;
  if (table === "chapters") return novels.flatMap((row) => chaptersOf(row, text));
  if (table === "trajectories") return novels.map(trajectoryOn);
  return novels.map(({ novel_id }) => plain(StateUpdateExample, { trajectory_id: `t_${novel_id}` }));
}

/** Each shard's novels become one file of each table, with a trajectory and an example for each novel. */
export function madeRelease({ shards = [[novel("a")]], text = "Text.", results, manifest } = {}) {
  const opened = [];
  const files = ["novels", "chapters", "trajectories", "state_updates"].flatMap((table) =>
    shards.map((novels, i) => {
      const path = `data/${table}/train-${String(i).padStart(5, "0")}.jsonl.gz`;
      return { path, table, split: "train", rows: novels.length, bytes: 1, novels };
    }),
  );
  const values = { "calibration.json": plain(Calibration), "quality.json": plain(Quality), ...results };
  return {
    opened,
    manifest: plain(PublicManifest, { files, sources: [source("books", "CC0-1.0")], ...manifest }),
    results: Object.entries(values).map(([path, value]) => ({ path, text: JSON.stringify(value) })),
    async *read(path) {
      opened.push(path);
      const { table, novels } = files.find((file) => file.path === path);
      const lines = rowsOf(table, novels, text).map((row) => `${JSON.stringify(row)}\n`);
      yield gzipSync(lines.join(""));
    },
  };
}

export async function madeDocuments(options) {
  const release = madeRelease(options);
  const documents = await renderDocuments(release);
  return {
    opened: release.opened,
    documents: Object.fromEntries(documents.map(({ path, text }) => [path, text])),
  };
}
