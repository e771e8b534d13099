// Joins what the licence gate admitted to what was described.
import * as z from "zod";
import { Output } from "../../../schemas/common.ts";
import { isStory, type LibraryNovel } from "../../../schemas/novels.ts";
import { compareText } from "../../digest.ts";
import { inParallel } from "../../io/store/objects.ts";
import type { Store } from "../../io/store/store.ts";
import { Admitted } from "../../licensing/gate.ts";
import { chapterFacts, readTraits } from "./traits-file.ts";

/** The traits of each described part, by the key of that part's facts. */
export const TraitsByPart = z.record(z.string(), Output);
export type TraitsByPart = z.infer<typeof TraitsByPart>;

export const DescribedPart = Admitted.extend({ traits: Output });
export type DescribedPart = z.infer<typeof DescribedPart>;

export function withTraits(admitted: Admitted[], traits: TraitsByPart): DescribedPart[] {
  return admitted.map((part) => ({ ...part, traits: traits[part.facts.key] }));
}

/** The parts' novels with their chapters, in the order of their ids. */
export async function libraryOf(store: Store, parts: DescribedPart[]): Promise<LibraryNovel[]> {
  const novels = await inParallel(parts, async ({ rows, traits }) => {
    const found: LibraryNovel[] = [];
    let position = 0;
    for await (const chapters of readTraits(store, traits)) {
      const row = rows[position++];
      if (row) found.push({ ...row, chapters: chapterFacts(row.novel_id, chapters).filter(isStory) });
    }
    return found;
  });
  return novels.flat().sort((a, b) => compareText(a.novel_id, b.novel_id));
}
