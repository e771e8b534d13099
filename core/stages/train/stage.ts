// Trains the learned reader and measures it, if the manifest has `train`.

import type { Output } from "../../../schemas/common.ts";
import { MODEL_FOLDER, TrainSettings, turnsWanted, WEIGHTS_FILE } from "../../../schemas/model.ts";
import type { TablePart } from "../../io/table-writer.ts";
import { CALIBRATE } from "../calibrate/stage.ts";
import { SIMULATE } from "../simulate/stage.ts";
import type { RunView, Stage } from "../stage.ts";
import { Documents, resultOf, resultsOf, unlessReused } from "../stage.ts";
import type { TrainInput } from "./run.ts";

const TABLES_READ = ["observations", "preference_pairs", "trajectories"];

/** With the baselines and the metrics. */
const TURNS_A_SECOND = 15_000;
const TURNS_A_READER = 20;

export const TRAIN: Stage<TrainInput, Documents> = {
  name: "train",
  phase: "derive",
  reads: [CALIBRATE, SIMULATE],
  releases: ["documents"],
  settings: { key: "train", schema: TrainSettings },
  large: true,
  result: Documents,
  async plan(view) {
    const settings = settingsIn(view);
    if (!settings) return [];
    const { world } = await resultOf(view, CALIBRATE);
    const parts = firstParts(
      (await resultsOf(view, SIMULATE)).flatMap(({ parts }) => parts),
      settings,
    );
    const identity = { world: world.sha256, parts: parts.map((part) => part.content_sha256), settings };
    return [{ input: { world, parts, settings }, identity }];
  },
  estimate(outlook) {
    const settings = settingsIn(outlook.view);
    if (!settings) return {};
    const { trajectories } = outlook.view.request.manifest.simulation;
    const turns = Math.min(settings.sample_turns, TURNS_A_READER * trajectories);
    return unlessReused(outlook, 1, (turns * settings.epochs) / TURNS_A_SECOND);
  },
  assumes: `A function trains on ${TURNS_A_SECOND} turns a second.`,
};

function settingsIn({ request }: RunView): TrainSettings | undefined {
  return TrainSettings.optional().parse(request.manifest.train);
}

/** Enough for the sample even if every row had just one turn. */
function firstParts(parts: TablePart[], { sample_turns }: TrainSettings): TablePart[] {
  const rows = new Map<string, number>();
  return parts.filter(({ table, split, rows: count }) => {
    const before = rows.get(`${table} ${split}`) ?? 0;
    rows.set(`${table} ${split}`, before + count);
    return TABLES_READ.includes(table) && before < turnsWanted(split, sample_turns);
  });
}

export async function trainedWeights(view: RunView): Promise<Output | undefined> {
  return (await resultsOf(view, TRAIN))[0]?.documents[MODEL_FOLDER + WEIGHTS_FILE];
}
