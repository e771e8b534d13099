import type { Violation } from "../../checks/quality/blocking.ts";
import { BLOCKING_CHECKS, blockingChecks } from "../../checks/quality/blocking.ts";
import { Failure } from "../../errors.ts";
import { TableWriter } from "../../io/table-writer.ts";
import { simulateReader } from "../../labels/rows/rows.ts";
import { serialise } from "../../labels/rows/serialise.ts";
import { simulationOf } from "../../readers/rules/simulation.ts";
import { loadWorld, ShardInput } from "../calibrate/world-file.ts";
import { taskOf } from "../task.ts";
export const task = taskOf(ShardInput, async (input, { store, workspace }) => {
  const world = await loadWorld(store, input.world);
  const simulation = simulationOf(world);
  const violationsIn = blockingChecks(world);
  const tables = new TableWriter(workspace);
  for (let reader = input.first; reader < input.first + input.count; reader++) {
    const rows = simulateReader(simulation, reader);
    const violations = violationsIn(rows);
    if (violations.length > 0) throw checkFailed(rows.trajectory.trajectory_id, violations);
    const lines = serialise(rows);
    await tables.addJson("trajectories", rows.split, ...lines.trajectory);
    await tables.addJson("observations", rows.split, ...lines.observation);
    for (const line of lines.examples) await tables.addJson("state_updates", rows.split, ...line);
    await tables.addJson("single_updates", rows.split, ...lines.examples[rows.single]);
    for (const line of lines.turns) await tables.addJson("single_turns", rows.split, ...line);
    for (const line of lines.pairs) await tables.addJson("preference_pairs", rows.split, ...line);
  }
  return { parts: await tables.close() };
});

function checkFailed(trajectoryId: string, violations: Violation[]): Failure {
  const [{ check }] = violations;
  return new Failure(
    "check_failed",
    `Quality check ${check} (${BLOCKING_CHECKS[check]}) failed on ${trajectoryId}`,
    {
      details: violations.slice(0, 10).map(({ detail }) => detail),
      hint: "Nothing was released. This is a bug in the simulator: report it with the manifest.",
    },
  );
}
