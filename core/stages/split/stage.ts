// Finds how each raw file is written, and cuts it into parts of whole records.

import type { Problem } from "../../../schemas/problem.ts";
import { problemsOf } from "../../errors.ts";
import { keys } from "../../io/store/layout.ts";
import { sumOf } from "../../math/numbers.ts";
import { needsAgreement } from "../../sources/ingest/agreement.ts";
import { KINDS_UNDER_AGREEMENT } from "../../sources/kinds.ts";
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
  batches: 16,
  personal: true,
  access: { read: [keys.raw("*"), `${keys.copies("*")}*`] },
  result: SplitResult,
  plan: async (view) =>
    (await fetchedFiles(view)).map(({ about, raw, personal }) => ({ about, personal, input: raw })),
  problems: unagreed,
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

/** A local file was refused before it was stored. A download can only be refused now. */
async function unagreed(view: RunView): Promise<Problem[]> {
  const { sources } = view.request.manifest;
  const open = sources.filter(
    ({ access, kind = "" }) => access === "open" && KINDS_UNDER_AGREEMENT.includes(kind),
  );
  const problems: Problem[] = [];
  for (const file of open.length > 0 ? await splitFiles(view) : []) {
    const refusal = open.some(({ id }) => id === file.about.source) && (await needsAgreement(file.raw, file));
    if (refusal) problems.push(...problemsOf(refusal, file.about));
  }
  return problems;
}
