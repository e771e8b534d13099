import * as z from "zod";
import { Output } from "../../../schemas/common.ts";
import { Evaluation } from "../../../schemas/manifest.ts";
import { jsonLines } from "../../io/store/objects.ts";
import { scorecardsOf } from "../../loop/trials.ts";
import { secretOf } from "../../secret-seed.ts";
import { loadWorld, ShardInput } from "../calibrate/world-file.ts";
import { taskOf } from "../task.ts";

export const EvaluateInput = z.object({
  ...ShardInput.shape,
  secret: Evaluation.omit({ readers: true }),
  model: Output.optional(),
});
export type EvaluateInput = z.infer<typeof EvaluateInput>;

const HINT = "On AWS, give the stack the same value with `npx sst secret set SECRET_SEED`, and deploy.";

export const task = taskOf(
  EvaluateInput,
  async ({ world: file, first, count, secret, model }, { store, workspace }) => {
    const world = await loadWorld(store, file);
    const key = secretOf(secret, world.seed, HINT)?.key;
    const learned = model ? await (await import("./learned.ts")).loadEntrants(store, model) : [];
    const readers = Array.from({ length: count }, (_, i) => first + i);
    const cards = [...scorecardsOf(world, readers, key, learned)];
    return { scores: await workspace.save("scores.jsonl", jsonLines(cards)) };
  },
);
