import { MIB } from "../../io/formats/limits.ts";
import { valuesOf } from "../../io/store/objects.ts";
import type { Store } from "../../io/store/store.ts";
import type { Workspace } from "../../io/store/workspace.ts";
import type { MergedSource, MergeFile, RecordKind, TableRow } from "../kind.ts";
import type { MergeResult } from "../parsed.ts";
import { bookHistograms, bookList, bookShelves, bookTags, tagNames } from "./catalog-shapes.ts";
import { priorOfSet, type SetPrior, type Tallies } from "./prior.ts";
import { library, ratings, reviews, spoilerReviews, toRead } from "./reader-shapes.ts";
import { Tally } from "./tally.ts";

export default {
  yields: ["rating_priors"],
  bytesASecond: 15e6,
  shapes: [
    reviews,
    spoilerReviews,
    ratings,
    library,
    bookHistograms,
    bookShelves,
    bookTags,
    tagNames,
    toRead,
    bookList,
  ],
  partBytes: 64 * MIB,
  partials: { merge, rows },
} satisfies RecordKind;

async function* rows(sources: MergedSource[], store: Store): AsyncGenerator<TableRow> {
  for (const { source_id, merged } of sources) {
    for await (const prior of valuesOf<SetPrior>(store.read(merged.key)))
      yield { table: "rating_priors", split: "train", row: { source_id, ...prior } };
  }
}

/** The result is JSON lines, a prior for each set of ids. No id gets this far. */
async function merge(files: MergeFile[], workspace: Workspace): Promise<MergeResult> {
  const lines: string[] = [];
  const notes: string[] = [];
  for (const idSet of [...new Set(files.map(({ layout }) => layout.id_set))].sort()) {
    const tallies: Tallies = new Map();
    for (const { layout, partials } of files.filter((file) => file.layout.id_set === idSet)) {
      const tally = tallies.get(layout.shape) ?? new Tally();
      tallies.set(layout.shape, tally);
      for (const partial of partials) await tally.addSaved(workspace.store, partial);
    }
    const prior = priorOfSet(idSet, tallies);
    lines.push(`${JSON.stringify(prior)}\n`);
    notes.push(...notesOn(prior, tallies));
  }
  return { merged: await workspace.save("priors.jsonl", lines.join("")), notes };
}

function notesOn({ id_set, counted_from }: SetPrior, tallies: Tallies): string[] {
  const notes: string[] = [];
  const others = [...tallies].filter(
    ([shape, { sums }]) => shape !== counted_from.ratings && sums.stars.some(Boolean),
  );
  if (others.length > 0) {
    const shapes = others.map(([shape]) => shape).sort();
    notes.push(
      `In ${id_set}, ratings are counted from ${counted_from.ratings} alone, as those in ${shapes.join(" and ")} overlap them.`,
    );
  }
  if (tallies.has(bookTags.name) !== tallies.has(tagNames.name)) {
    notes.push(`In ${id_set}, tags give no shelves, because that takes both book_tags and tag_names.`);
  }
  return notes;
}
