import * as z from "zod";
import { Output } from "../../../schemas/common.ts";
import { MODEL_FOLDER, TrainSettings } from "../../../schemas/model.ts";
import { compiled } from "../../compiled.ts";
import { collect, valuesOf } from "../../io/store/objects.ts";
import { gunzipped } from "../../io/table-reader.ts";
import { TablePart } from "../../io/table-writer.ts";
import { loadWorld } from "../calibrate/world-file.ts";
import { taskOf, UNFINISHED } from "../task.ts";
import { train } from "./train.ts";

export const TrainInput = z.object({ world: Output, parts: z.array(TablePart), settings: TrainSettings });
export type TrainInput = z.infer<typeof TrainInput>;

/** The metrics cannot pause, so they are begun only with this much time left. An epoch takes far less. */
const RESERVE_MS = 600_000;

/** Bundled, the thread's script lies beside this file. Run as source, there is none. */
const SIDE_THREAD = import.meta.url.endsWith(".mjs")
  ? new URL("train-thread.mjs", import.meta.url)
  : undefined;

export const task = taskOf(TrainInput, async (input, { store, workspace, timeLeft }) => {
  const world = await loadWorld(store, input.world);
  const checkpoint = `${workspace.folder}checkpoint`;
  const trained = await train({
    async *rows(table, split, schema) {
      for (const { key } of input.parts.filter((part) => part.table === table && part.split === split))
        for await (const row of valuesOf(gunzipped(store.read(key)))) yield compiled(schema).parse(row);
    },
    readers: { world: async () => world },
    seed: world.seed,
    settings: input.settings,
    sideThread: SIDE_THREAD,
    checkpoints: {
      find: async () =>
        (await store.size(checkpoint)) ? (await collect(store.read(checkpoint))).toString() : undefined,
      save: (text) => store.write(checkpoint, text),
    },
    afterEpoch: () => (timeLeft() < RESERVE_MS ? "pause" : undefined),
  });
  if (!trained) return UNFINISHED;
  const documents: Record<string, Output> = {};
  for (const [name, body] of Object.entries(trained.files))
    documents[MODEL_FOLDER + name] = await workspace.save(name, body);
  return { documents };
});
