// Finds the build's own novels in the book lists of each Goodreads source that has ratings to go with them.

import * as z from "zod";
import { Output } from "../../../schemas/common.ts";
import { keys } from "../../io/store/layout.ts";
import { usedSources } from "../../licensing/requirements.ts";
import { feedsRelease } from "../../licensing/terms.ts";
import { hasRatings, listsBooks } from "../../sources/goodreads/roles.ts";
import type { ParseInput } from "../../sources/parsed.ts";
import { DESCRIBE, describedParts } from "../describe/stage.ts";
import { PARSE, parsedSources } from "../parse/stage.ts";
import { SPLIT, splitFiles } from "../split/stage.ts";
import type { RunView, Stage, Task } from "../stage.ts";
import { filesBeyond } from "../stage.ts";
import type { MatchInput } from "./run.ts";

const SECONDS_A_SOURCE = 2;

const Matched = z.object({
  source_id: z.string(),
  /** For each set of ids with a match: JSON lines of `[book id, novel_id]`. */
  books: z.array(z.object({ id_set: z.string(), matches: Output })),
});

export const MATCH: Stage<MatchInput, z.infer<typeof Matched>> = {
  name: "match",
  phase: "derive",
  reads: [SPLIT, PARSE, DESCRIBE],
  batches: 1,
  large: true,
  personal: true,
  access: { read: [keys.raw("*"), `${keys.copies("*")}*`] },
  result: Matched,
  plan: planMatch,
  async estimate({ view, files, planned, pending }) {
    if (planned) return { seconds: pending.length * SECONDS_A_SOURCE };
    const unsplit = filesBeyond(files, await splitFiles(view));
    let unplanned = 0;
    for (const id of ratingSources(view)) {
      const unknown = unsplit.some(({ source_id }) => source_id === id);
      if (unknown || (await listsOf(view, id)).length > 0) unplanned++;
    }
    return { unplanned, seconds: unplanned * SECONDS_A_SOURCE };
  },
};

async function planMatch(view: RunView): Promise<Task<MatchInput>[]> {
  const tasks: Task<MatchInput>[] = [];
  for (const source_id of ratingSources(view)) {
    const lists = await listsOf(view, source_id);
    if (lists.length === 0) continue;
    const sources = (await parsedSources(view)).filter(({ novels }) => novels.length > 0);
    const traits = await describedParts(view);
    const input = { source_id, lists, sources, traits, exclude: view.request.manifest.exclude };
    tasks.push({ input, personal: ifPersonal(view, source_id) });
  }
  return tasks;
}

export function ifPersonal({ request }: RunView, source: string): string | undefined {
  return request.files.find(({ source_id, personal }) => personal && source_id === source)?.source_id;
}

function ratingSources({ request }: RunView): string[] {
  return usedSources(request.manifest)
    .filter((source) => source.kind === "goodreads" && feedsRelease(source))
    .filter(({ personal, consent }) => !personal || consent?.may_train)
    .map(({ id }) => id);
}

async function listsOf(view: RunView, source: string): Promise<ParseInput[]> {
  const parts = await partsOf(view, source);
  const rated = new Set(parts.filter(({ layout }) => hasRatings(layout)).map(({ layout }) => layout.id_set));
  return parts.filter(({ layout }) => listsBooks(layout) && rated.has(layout.id_set));
}

export async function partsOf(view: RunView, source: string): Promise<ParseInput[]> {
  return (await splitFiles(view))
    .filter(({ about }) => about.source === source)
    .flatMap(({ raw, layout, parts }) => parts.map((part) => ({ file: raw, layout, part })));
}
