import { jsonLines } from "../../core/io/store/objects.ts";
import type { Workspace } from "../../core/io/store/workspace.ts";
import { TableWriter } from "../../core/io/table-writer.ts";
import { passGate } from "../../core/licensing/gate.ts";
import { calibrate } from "../../core/model/calibration/calibrate.ts";
import { priorsOf } from "../../core/sources/ingest/rows.ts";
import { saveWorld } from "../../core/stages/calibrate/world-file.ts";
import { tabulateTasks } from "../../core/stages/tabulate/run.ts";
import { SIMULATOR_VERSION } from "../../schemas/calibration.ts";
import { CalibrateInput, type CalibrateResult } from "../../schemas/gate.ts";
import type { Table, TablePart } from "../../schemas/tables.ts";
import { defineTask } from "../task.ts";

export const handler = defineTask<CalibrateInput, CalibrateResult>({
  stage: "calibrate",
  input: CalibrateInput,
  async run({ sources, exclude, ...settings }, { store, workspace }) {
    const passed = await passGate(store, sources, exclude);
    const novels = passed.library;
    const priors = await priorsOf(store, passed.priors);
    const calibration = calibrate({ ...settings, novels, ...priors });
    return {
      world: await saveWorld(workspace, { ...settings, calibration, novels }),
      calibration: await workspace.save("calibration.json", `${JSON.stringify(calibration, null, 2)}\n`),
      tabulate: await workspace.save("tabulate.jsonl", jsonLines(tabulateTasks(passed))),
      parts: [
        ...(await saveTable(workspace, "trope_priors", priors.tropePriors)),
        ...(await saveTable(workspace, "rating_priors", priors.ratingPriors)),
      ],
      simulator_version: SIMULATOR_VERSION,
      complete_novel_count: novels.filter(({ complete }) => complete).length,
    };
  },
});

async function saveTable(workspace: Workspace, table: Table, rows: object[]): Promise<TablePart[]> {
  const writer = new TableWriter(workspace, table);
  for (const row of rows) await writer.add("train", row);
  return writer.close();
}
