import * as z from "zod";
import { Output } from "../../../schemas/common.ts";
import { isForFitting, RatingSample } from "../../checks/reality/sample.ts";
import { jsonLines, valuesOf } from "../../io/store/objects.ts";
import { ratingSink } from "../../sources/goodreads/own-novels.ts";
import { rereadPart } from "../../sources/ingest/reread.ts";
import { ParseInput } from "../../sources/parsed.ts";
import { taskOf } from "../task.ts";

export const SiftInput = ParseInput.extend({ source_id: z.string(), matches: Output });
export type SiftInput = z.infer<typeof SiftInput>;

export const task = taskOf(SiftInput, async (input, { store, workspace }) => {
  const { source_id, layout, matches } = input;
  const novels = new Map<string, string>();
  for await (const [book, novel] of valuesOf<string[]>(store.read(matches.key))) novels.set(book, novel);
  const sample = new RatingSample();
  // Ids of different sources, or of different sets in one, do not join.
  const prefix = `${source_id}/${layout.id_set}/`;
  const sink = ratingSink(input, novels, (rating) =>
    sample.add({ ...rating, person: prefix + rating.person }),
  );
  await rereadPart(store, input, sink);
  const rows = sample.ratings().map((row) => (isForFitting(row.person) ? { ...row, fit: true } : row));
  return { source_id, ratings: await workspace.save("ratings.jsonl", jsonLines(rows)), count: rows.length };
});
