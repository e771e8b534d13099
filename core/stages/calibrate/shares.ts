// Shares out what the gate admitted among the tasks that tabulate it.

import * as z from "zod";
import { Split } from "../../../schemas/common.ts";
import type { SplitBy } from "../../../schemas/manifest.ts";
import type { LibraryNovel } from "../../../schemas/novels.ts";
import { total } from "../../math/numbers.ts";
import { novelSplits, splitsByWork } from "../../readers/splits.ts";
import { DescribedPart } from "../describe/library.ts";

/** `splits` has one for each of `rows`. */
export const Share = DescribedPart.extend({ splits: z.array(Split) });
export type Share = z.infer<typeof Share>;

export const TabulateInput = z.object({ admitted: z.array(Share) });
export type TabulateInput = z.infer<typeof TabulateInput>;

/** About 15 MB of rows for one task, and for one file of the chapters table. */
const TASK_WORDS = 2_500_000;

/** A paragraph without its text still has an id, which takes the room of a few words. */
const WORDS_A_WITHHELD_PARAGRAPH = 5;

const TASK_PARTS = 500;

/** The boundaries depend on the novels alone, because they become the boundaries of released files. */
export function tabulateTasks(
  library: LibraryNovel[],
  admitted: DescribedPart[],
  by: SplitBy,
): TabulateInput[] {
  const splits = splitsByWork(library.length) ? novelSplits(library, by) : undefined;
  const words = new Map<string | undefined, number>();
  for (const { novel_id, has_text, chapters } of library) {
    const sizes = chapters.map((c) => (has_text ? c.length : c.paragraph_count * WORDS_A_WITHHELD_PARAGRAPH));
    words.set(novel_id, total(sizes));
  }
  const tasks: TabulateInput[] = [];
  let size = Number.POSITIVE_INFINITY;
  for (const part of admitted) {
    if (size >= TASK_WORDS || tasks.at(-1)?.admitted.length === TASK_PARTS) {
      tasks.push({ admitted: [] });
      size = 0;
    }
    tasks.at(-1)?.admitted.push({
      ...part,
      splits: part.rows.map((row) => splits?.get(row?.novel_id ?? "") ?? "train"),
    });
    for (const row of part.rows) size += words.get(row?.novel_id) ?? 0;
  }
  return tasks;
}
