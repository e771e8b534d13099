import { SIMULATOR_VERSION } from "../../../schemas/calibration.ts";
import type { Split } from "../../../schemas/common.ts";
import type { PreferencePair } from "../../../schemas/preference-pairs.ts";
import type { Quality } from "../../../schemas/quality.ts";
import type { Observation, Trajectory } from "../../../schemas/trajectories.ts";
import { trajectoryId } from "../../labels/rows/ids.ts";
import { parseWithoutHistory } from "../../labels/rows/serialise.ts";
import type { Arenas } from "../../loop/leaderboard.ts";
import { simulationOf, type World } from "../../readers/rules/simulation.ts";
import { QUALITY_CHECKS } from "./checks.ts";
import { Marginals } from "./marginals.ts";
import { Recheck } from "./recheck.ts";

/** The JSON lines of one written file. They are asked for only if they are needed. */
export type WrittenPart = { table: string; split: Split; lines(): AsyncIterable<string> | Iterable<string> };

/** Every check and the summary, over the rows of readers 0 to `readers - 1`. Other rows are passed over. */
export async function assessQuality(
  world: World,
  readers: number,
  parts: WrittenPart[],
  arenas: Arenas,
): Promise<Quality> {
  const wanted = new Set(Array.from({ length: readers }, (_, reader) => trajectoryId(world, reader)));
  const recheck = new Recheck(world, readers);
  const marginals = new Marginals(world);
  const evidence = { world, readers, simulation: simulationOf(world), recheck, marginals, arenas };
  const gauges = QUALITY_CHECKS.map((start) => start(evidence));

  const takers: Partial<Record<string, (line: string, split: Split) => void>> = {
    trajectories(line, split) {
      const trajectory: Trajectory = JSON.parse(line);
      if (!wanted.has(trajectory.trajectory_id)) return;
      marginals.add(trajectory);
      for (const gauge of gauges) gauge.add?.(trajectory, split);
      const found = recheck.rowsOf(trajectory.trajectory_id, split);
      if (found) found.trajectory = trajectory;
    },
    observations(line, split) {
      const observation: Observation = JSON.parse(line);
      const found = recheck.rowsOf(observation.trajectory_id, split);
      if (found) found.observation = observation;
    },
    state_updates(line, split) {
      const example = parseWithoutHistory(line);
      if (wanted.has(example.trajectory_id)) marginals.addExample(example, split);
      recheck.rowsOf(example.trajectory_id, split)?.examples.push(JSON.parse(line));
    },
    preference_pairs(line, split) {
      const pair: PreferencePair = JSON.parse(line);
      recheck.rowsOf(pair.trajectory_id, split)?.pairs.push(pair);
    },
  };
  for (const { table, split, lines } of parts) {
    const take = takers[table];
    if (!take || (table === "observations" && !recheck.lacksObservations)) continue;
    for await (const line of lines()) take(line, split);
  }

  return {
    simulator_version: SIMULATOR_VERSION,
    checks: gauges.flatMap((gauge) => gauge.read()),
    summary: marginals.summary(),
  };
}
