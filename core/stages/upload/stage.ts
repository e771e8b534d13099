// Copies the tables' parts into the release.

import * as z from "zod";
import { TableFile } from "../../../schemas/release.ts";
import { keys } from "../../io/store/layout.ts";
import { sumOf } from "../../math/numbers.ts";
import { tableFiles } from "../seal/draft.ts";
import { SEAL } from "../seal/stage.ts";
import type { Stage } from "../stage.ts";
import { resultOf, unlessReused } from "../stage.ts";
import type { UploadInput } from "./run.ts";

const FILES_A_TASK = 16;
/** About: a shard writes four tables in three splits. */
const FILES_A_SHARD = 12;
const BYTES_A_SECOND = 30e6;
export const TABLE_FILES = `${keys.release("*", "*")}data/*.jsonl.gz`;

export const UPLOAD: Stage<UploadInput, { files: TableFile[] }> = {
  name: "upload",
  phase: "publish",
  reads: "parts",
  batches: 16,
  waits: true,
  access: { read: [TABLE_FILES], write: [TABLE_FILES] },
  result: z.object({ files: z.array(TableFile) }),
  async plan(view) {
    const { version, unchanged } = await resultOf(view, SEAL);
    const { dataset } = view.request.manifest;
    const files = unchanged ? [] : await tableFiles(view);
    // Dealt out in turn, so that no task gets all of the largest table.
    const tasks = Array.from({ length: Math.ceil(files.length / FILES_A_TASK) }, () => ({
      input: { dataset, version, files: [] as typeof files },
    }));
    for (const [i, file] of files.entries()) tasks[i % tasks.length].input.files.push(file);
    return tasks;
  },
  estimate(outlook) {
    const shards = sumOf(outlook.earlier, ({ run, reused, bytes }) => (bytes > 0 ? run + reused : 0));
    const seconds = sumOf(outlook.earlier, ({ bytes }) => bytes) / BYTES_A_SECOND;
    return unlessReused(outlook, Math.ceil((shards * FILES_A_SHARD) / FILES_A_TASK), seconds);
  },
};
