// Keeps people's ratings of the matched books. A task's output has rows of one source, person by person.

import * as z from "zod";
import { Count, Output } from "../../../schemas/common.ts";
import { keys } from "../../io/store/layout.ts";
import { sumOf } from "../../math/numbers.ts";
import { hasRatings } from "../../sources/goodreads/roles.ts";
import { ifPersonal, MATCH, partsOf } from "../match/stage.ts";
import { SPLIT } from "../split/stage.ts";
import type { RunView, Stage, Task } from "../stage.ts";
import { resultsOf } from "../stage.ts";
import type { SiftInput } from "./run.ts";

const BYTES_A_SECOND = 15e6;

/** `ratings` is JSON lines, a Rating each. */
const Sifted = z.object({ source_id: z.string(), ratings: Output, count: Count });

export const SIFT: Stage<SiftInput, z.infer<typeof Sifted>> = {
  name: "sift",
  phase: "derive",
  reads: [SPLIT, MATCH],
  access: { read: [keys.raw("*"), `${keys.copies("*")}*`] },
  personal: true,
  result: Sifted,
  plan: planSift,
  async estimate(outlook) {
    const seconds = sumOf(outlook.pending, ({ input: { part } }) => part.end - part.start) / BYTES_A_SECOND;
    // Until the books are matched, nobody knows whether there is anything to sift.
    const matching = outlook.earlier.find(({ stage }) => stage === MATCH)?.run ?? 0;
    return outlook.planned ? { seconds } : { unplanned: matching };
  },
};

async function planSift(view: RunView): Promise<Task<SiftInput>[]> {
  const tasks: Task<SiftInput>[] = [];
  for (const { source_id, books } of await resultsOf(view, MATCH)) {
    for (const part of await partsOf(view, source_id)) {
      const matches = books.find(({ id_set }) => id_set === part.layout.id_set)?.matches;
      if (!matches || !hasRatings(part.layout)) continue;
      const input = { ...part, source_id, matches };
      const about = { source: source_id, file: part.file.name };
      // A new novel that matches no book changes where `matches` lies, but not what it holds.
      const identity = { ...input, matches: matches.sha256 };
      tasks.push({ about, input, identity, personal: ifPersonal(view, source_id) });
    }
  }
  return tasks;
}

/** The outputs that hold any ratings. */
export async function siftedRatings(view: RunView): Promise<{ source_id: string; ratings: Output }[]> {
  const sifted = await resultsOf(view, SIFT);
  return sifted.filter(({ count }) => count > 0).map(({ source_id, ratings }) => ({ source_id, ratings }));
}
