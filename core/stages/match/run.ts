import * as z from "zod";
import { compareText } from "../../digest.ts";
import { jsonLines } from "../../io/store/objects.ts";
import { ParsedSource, passGate } from "../../licensing/gate.ts";
import { novelFinder } from "../../licensing/titles.ts";
import { bookSink } from "../../sources/goodreads/own-novels.ts";
import { rereadPart } from "../../sources/ingest/reread.ts";
import { ParseInput } from "../../sources/parsed.ts";
import { libraryOf, TraitsByPart, withTraits } from "../describe/library.ts";
import { taskOf } from "../task.ts";

export const MatchInput = z.object({
  source_id: z.string(),
  /** The parts of that source's book lists. */
  lists: z.array(ParseInput),
  /** Those that have novels. */
  sources: z.array(ParsedSource),
  traits: TraitsByPart,
  exclude: z.array(z.string()),
});
export type MatchInput = z.infer<typeof MatchInput>;

export const task = taskOf(
  MatchInput,
  async ({ source_id, lists, sources, traits, exclude }, { store, workspace }) => {
    const { admitted } = await passGate(store, sources, exclude);
    const find = novelFinder(await libraryOf(store, withTraits(admitted, traits)));
    const books = [];
    for (const id_set of new Set(lists.map(({ layout }) => layout.id_set))) {
      const found = new Map<string, string>();
      const sink = bookSink(({ id, titles, author }) => {
        const novel = find(titles, author);
        if (novel) found.set(id, novel);
      });
      for (const list of lists) if (list.layout.id_set === id_set) await rereadPart(store, list, sink);
      if (found.size === 0) continue;
      const lines = jsonLines([...found].sort(([a], [b]) => compareText(a, b)));
      books.push({ id_set, matches: await workspace.save(`matches-${books.length}.jsonl`, lines) });
    }
    return { source_id, books };
  },
);
