import { jsonLines } from "../../io/store/objects.ts";
import { scorecardsOf } from "../../model/evaluation/trials.ts";
import { loadWorld, ShardInput } from "../calibrate/world-file.ts";
import { taskOf } from "../task.ts";
export const task = taskOf(ShardInput, async ({ world: file, first, count }, { store, workspace }) => {
  const world = await loadWorld(store, file);
  const cards = Array.from({ length: count }, (_, i) => [...scorecardsOf(world, first + i)]).flat();
  return { scores: await workspace.save("scores.jsonl", jsonLines(cards)) };
});
