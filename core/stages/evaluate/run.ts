import * as z from "zod";
import { Evaluation } from "../../../schemas/manifest.ts";
import { jsonLines } from "../../io/store/objects.ts";
import { scorecardsOf } from "../../model/evaluation/trials.ts";
import { secretOf } from "../../secret-seed.ts";
import { loadWorld, ShardInput } from "../calibrate/world-file.ts";
import { taskOf } from "../task.ts";

export const EvaluateInput = z.object({ ...ShardInput.shape, secret: Evaluation.omit({ readers: true }) });
export type EvaluateInput = z.infer<typeof EvaluateInput>;

const HINT = "On AWS, give the stack the same value with `npx sst secret set SECRET_SEED`, and deploy.";

export const task = taskOf(
  EvaluateInput,
  async ({ world: file, first, count, secret }, { store, workspace }) => {
    const world = await loadWorld(store, file);
    const key = secretOf(secret, world.seed, HINT)?.key;
    const cards = Array.from({ length: count }, (_, i) => [...scorecardsOf(world, first + i, key)]).flat();
    return { scores: await workspace.save("scores.jsonl", jsonLines(cards)) };
  },
);
