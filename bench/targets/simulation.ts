import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { keys } from "../../core/io/store/layout.ts";
import { against, type Built, build, classics, medians, type Result, withStore } from "../harness.ts";
import { secondsToRewrite } from "../write-rows.ts";

const TRAJECTORIES = 20_000;
/** The quality checks cost the same from here on, so the difference between two builds is simulation alone. */
const BASE = 10_000;
const SIMULATED = [
  "trajectories",
  "observations",
  "state_updates",
  "single_updates",
  "single_turns",
  "preference_pairs",
];

/** Builds with the novels already parsed, and everything after that still to do. */
export function rebuild(store: string, trajectories: number, prefix?: string[]): Built {
  for (const folder of ["derived", "releases"]) rmSync(join(store, folder), { recursive: true, force: true });
  return build(classics(trajectories), store, prefix);
}

function simulateSeconds(store: string, { run }: Built): number {
  const [start, end] = (["simulate", "evaluate"] as const).map((stage) =>
    statSync(join(store, keys.stagePlan(run, stage))),
  );
  return (end.mtimeMs - start.mtimeMs) / 1000;
}

export function simulation(): Promise<Result[]> {
  return withStore(async (store) => {
    build(classics(1), store);
    const times = await medians(() => {
      const base = rebuild(store, BASE);
      const whole = rebuild(store, TRAJECTORIES);
      const peer = (secondsToRewrite(whole.release, SIMULATED) * (TRAJECTORIES - BASE)) / TRAJECTORIES;
      const pinned = rebuild(store, TRAJECTORIES, ["taskset", "-c", "0"]);
      return {
        ours: whole.cpu - base.cpu,
        peer,
        two: simulateSeconds(store, whole),
        one: simulateSeconds(store, pinned),
      };
    });
    return [
      against(
        "10,000 more trajectories, CPU added",
        times.ours,
        "serialising, compressing and hashing them",
        times.peer,
        1.75,
      ),
      {
        ...against("Simulating 20,000, pinned to one core", times.one, "on two cores", times.two, 1.7),
        atLeast: true,
      },
    ];
  });
}
