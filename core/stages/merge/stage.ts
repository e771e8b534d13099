// Adds up the partial results of each source whose kind has them.

import { usedSources } from "../../licensing/requirements.ts";
import { filesToMerge } from "../../sources/ingest/merge.ts";
import type { MergeInput } from "../../sources/parsed.ts";
import { MergeResult } from "../../sources/parsed.ts";
import { PARSE, parsedFiles } from "../parse/stage.ts";
import type { RunView, Stage, Task } from "../stage.ts";
import { filesBeyond } from "../stage.ts";

const SECONDS_A_SOURCE = 2;

export const MERGE: Stage<MergeInput, MergeResult> = {
  name: "merge",
  phase: "ingest",
  reads: [PARSE],
  large: true,
  personal: true,
  result: MergeResult,
  plan: planMerge,
  async estimate({ view, files, pending }) {
    const unparsed = filesBeyond(files, await parsedFiles(view)).filter(({ kind }) => kind.partials);
    const unplanned = new Set(unparsed.map(({ source_id }) => source_id)).size;
    return { unplanned, seconds: (pending.length + unplanned) * SECONDS_A_SOURCE };
  },
};

async function planMerge(view: RunView): Promise<Task<MergeInput>[]> {
  const parsed = await parsedFiles(view);
  return usedSources(view.request.manifest).flatMap(({ id, kind }) => {
    const own = parsed.filter(({ about }) => about.source === id);
    const whole = own.length === view.request.files.filter(({ source_id }) => source_id === id).length;
    const files = own.flatMap((file) => filesToMerge(file.raw, file, file.results));
    return whole && files.length > 0
      ? [{ about: { source: id }, personal: own[0].personal, input: { kind, files } }]
      : [];
  });
}

export async function mergedSources(view: RunView): Promise<Map<string | undefined, MergeResult>> {
  return new Map(
    (await view.records(MERGE)).map(({ about, result }) => [about.source, MergeResult.parse(result)]),
  );
}
