// Finds how each raw file is written, and cuts it into parts of whole records.

import { keys } from "../../io/store/layout.ts";
import { sumOf } from "../../numbers.ts";
import type { RawFile } from "../../sources/parsed.ts";
import { SplitResult } from "../../sources/parsed.ts";
import type { FetchedFile } from "../fetch/stage.ts";
import { fetchedFiles, passedBy } from "../fetch/stage.ts";
import type { RunView, Stage } from "../stage.ts";
import { filesBeyond } from "../stage.ts";

const BYTES_A_SECOND = 40e6;

export const SPLIT: Stage<RawFile, SplitResult> = {
  name: "split",
  phase: "ingest",
  reads: [],
  batches: 32,
  personal: true,
  access: { read: [keys.raw("*"), `${keys.copies("*")}*`] },
  result: SplitResult,
  plan: async (view) =>
    (await fetchedFiles(view)).map(({ about, raw, personal }) => ({ about, personal, input: raw })),
  estimate: async ({ view, files, tasks }) => ({
    unplanned: files.length - tasks.length,
    exact: true,
    seconds: sumOf(filesBeyond(files, await splitFiles(view)), (file) => file.textBytes) / BYTES_A_SECOND,
  }),
};

export type SplitFile = FetchedFile & SplitResult;

export async function splitFiles(view: RunView): Promise<SplitFile[]> {
  const passed = await passedBy(view, SPLIT, await fetchedFiles(view));
  return passed.map(([file, [record]]) => ({ ...file, ...SplitResult.parse(record.result) }));
}
