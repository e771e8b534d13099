import * as z from "zod";
import { Output } from "../../../schemas/common.ts";
import type { Scorecard } from "../../../schemas/scores.ts";
import { assessQuality } from "../../checks/quality/quality.ts";
import { linesOf, valuesOf } from "../../io/store/objects.ts";
import type { Store } from "../../io/store/store.ts";
import { gunzipped } from "../../io/table-reader.ts";
import { TablePart } from "../../io/table-writer.ts";
import { addUp, leaderboardOf } from "../../loop/leaderboard.ts";
import { loadWorld } from "../calibrate/world-file.ts";
import { saveDocuments, taskOf } from "../task.ts";
export const CheckInput = z.object({
  world: Output,
  /** The first of the build's readers, who stand for all. */
  readers: z.int().positive(),
  /** What the shards that hold those readers wrote. The last shard may hold later readers too. */
  parts: z.array(TablePart),
  /** One for each evaluate shard, in order. Empty when the manifest asks for no closed loop. */
  scores: z.array(Output),
});
export type CheckInput = z.infer<typeof CheckInput>;

export const task = taskOf(CheckInput, async (input, { store, workspace }) => {
  const world = await loadWorld(store, input.world);
  const parts = input.parts.map(({ table, split, key }) => ({
    table,
    split,
    lines: () => linesOf(gunzipped(store.read(key))),
  }));
  const arenas = await addUp(scorecardsIn(store, input.scores));
  const quality = await assessQuality(world, input.readers, parts, arenas);
  const documents = { "leaderboard.json": leaderboardOf(arenas), "quality.json": quality };
  return { documents: await saveDocuments(workspace, documents) };
});

async function* scorecardsIn(store: Store, shards: Output[]): AsyncGenerator<Scorecard> {
  for (const { key } of shards) yield* valuesOf<Scorecard>(store.read(key));
}
