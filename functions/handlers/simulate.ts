import { Failure } from "../../core/errors.ts";
import { TableWriter } from "../../core/io/table-writer.ts";
import { simulateReader } from "../../core/model/simulation/rows.ts";
import { serialise } from "../../core/model/simulation/serialise.ts";
import { simulationOf } from "../../core/model/simulation/simulation.ts";
import { BLOCKING_CHECKS, blockingChecks, type Violation } from "../../core/quality/blocking.ts";
import { loadWorld } from "../../core/stages/calibrate/world-file.ts";
import { ShardInput, type SimulateResult } from "../../schemas/simulation.ts";
import { defineTask, type TaskContext } from "../task.ts";

export const handler = defineTask({
  stage: "simulate",
  input: ShardInput,
  run: simulateShard,
});

export async function simulateShard(
  input: ShardInput,
  { store, workspace }: Pick<TaskContext, "store" | "workspace">,
): Promise<SimulateResult> {
  const world = await loadWorld(store, input.world);
  const simulation = simulationOf(world);
  const violationsIn = blockingChecks(world);
  const trajectories = new TableWriter(workspace, "trajectories");
  const observations = new TableWriter(workspace, "observations");
  const examples = new TableWriter(workspace, "state_updates");
  const pairs = new TableWriter(workspace, "preference_pairs");

  for (let reader = input.first; reader < input.first + input.count; reader++) {
    const rows = simulateReader(simulation, reader);
    const violations = violationsIn(rows);
    if (violations.length > 0) throw checkFailed(rows.trajectory.trajectory_id, violations);
    const lines = serialise(rows);
    await trajectories.addJson(rows.split, lines.trajectory);
    await observations.addJson(rows.split, lines.observation);
    for (const line of lines.examples) await examples.addJson(rows.split, line);
    for (const line of lines.pairs) await pairs.addJson(rows.split, line);
  }
  const parts = await Promise.all(
    [trajectories, observations, examples, pairs].map((table) => table.close()),
  );
  return { parts: parts.flat() };
}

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
