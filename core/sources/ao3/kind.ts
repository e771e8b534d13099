// The works and tags of Archive of Our Own's data dump. It has no text and names no work.
import type { LengthPrior, TropePrior } from "../../../schemas/priors.ts";
import { compareText } from "../../digest.ts";
import { MIB } from "../../io/formats/limits.ts";
import { jsonLines, valuesOf } from "../../io/store/objects.ts";
import type { Store } from "../../io/store/store.ts";
import type { Workspace } from "../../io/store/workspace.ts";
import { eachLine } from "../batches.ts";
import type { MergedSource, MergeFile, RecordKind, TableRow } from "../kind.ts";
import type { MergeResult } from "../parsed.ts";
import { Lengths } from "./lengths.ts";
import { type TagLine, tags, type WorkLine, works } from "./shapes.ts";
import { TagCounts } from "./tag-counts.ts";

type Merged = Omit<LengthPrior, "source_id"> | Omit<TropePrior, "source_ids">;

export default {
  yields: ["trope_priors", "length_priors"],
  bytesASecond: 15e6,
  shapes: [works, tags],
  partBytes: 32 * MIB,
  partials: { merge, rows },
} satisfies RecordKind;

/** It holds the tags, and streams the works twice: to find the commonest tropes, and then how those go together. */
async function merge(files: MergeFile[], workspace: Workspace): Promise<MergeResult> {
  const { store } = workspace;
  const [lengths, counts] = [new Lengths(), new TagCounts()];
  await eachLine<TagLine>(store, files, tags, (tag) => counts.addTag(tag));
  await eachLine<WorkLine>(store, files, works, ([language, complete, words, ids]) => {
    lengths.add(language, complete, words);
    counts.countWork(ids);
  });
  if (counts.keepCommonest() > 0)
    await eachLine<WorkLine>(store, files, works, (work) => counts.pairWork(work[3]));
  const alone = new Set(files.map(({ layout }) => layout.shape)).size === 1;
  return {
    merged: await workspace.save("priors.jsonl", jsonLines([...lengths.priors(), ...counts.priors()])),
    notes: alone ? ["No tropes were counted, because that takes both the works and the tags."] : [],
  };
}

/** Sources are taken for copies of one archive, so the first that has a trope speaks for it. */
async function* rows(sources: MergedSource[], store: Store): AsyncGenerator<TableRow> {
  const tropes = new Map<string, TropePrior>();
  for (const { source_id, merged } of sources) {
    for await (const prior of valuesOf<Merged>(store.read(merged.key))) {
      if ("language" in prior) yield { table: "length_priors", split: "train", row: { source_id, ...prior } };
      else if (!tropes.has(prior.name)) tropes.set(prior.name, { ...prior, source_ids: [source_id] });
    }
  }
  for (const row of [...tropes.values()].sort((a, b) => compareText(a.name, b.name)))
    yield { table: "trope_priors", split: "train", row };
}
