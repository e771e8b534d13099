import { jsonLines } from "../../core/io/store/objects.ts";
import { scorecardsOf } from "../../core/model/evaluation/trials.ts";
import { loadWorld } from "../../core/stages/calibrate/world-file.ts";
import { type EvaluateResult, ShardInput } from "../../schemas/simulation.ts";
import { defineTask } from "../task.ts";

export const handler = defineTask<ShardInput, EvaluateResult>({
  stage: "evaluate",
  input: ShardInput,
  async run({ world: file, first, count }, { store, workspace }) {
    const world = await loadWorld(store, file);
    const cards = Array.from({ length: count }, (_, i) => [...scorecardsOf(world, first + i)]).flat();
    return { scores: await workspace.save("scores.jsonl", jsonLines(cards)) };
  },
});
