// Adds up `effect` over a release's examples.
import type { Split } from "../../../schemas/common.ts";
import type { Estimate } from "../../../schemas/leaderboard.ts";
import type { ScoredUpdate } from "../../../schemas/predictions.ts";
import { StateUpdateExample } from "../../../schemas/state-updates.ts";
import { Trajectory } from "../../../schemas/trajectories.ts";
import { type Tastes, tastesIn } from "../../labels/rows/hidden.ts";
import { effectAt } from "../../labels/scoring/effect.ts";
import { Ratios } from "../../math/ratios.ts";
import type { Release } from "../read/open.ts";
import { worldOf } from "../read/world.ts";
import { rowsIn } from "./predictions.ts";

/** `Ratios` adds whole numbers. */
const UNITS = 1e6;

const Reader = Trajectory.pick({
  trajectory_id: true,
  hidden_initial_reader_profile: true,
  hidden_reader_traits: true,
}).strip();
const Example = StateUpdateExample.pick({
  trajectory_id: true,
  novel_id: true,
  turn: true,
  agent_state_before: true,
  hidden_hindsight: true,
}).strip();

export type Effects = {
  /** `guesses` are each predictor's updates for the example. */
  add(example: unknown, gold: ScoredUpdate[], guesses: ScoredUpdate[][]): void;
  /** For each predictor: its gain as a share of gold's. Null unless gold clearly gained: a share of next to nothing means nothing. */
  read(): Estimate[];
};

/** The tables that `effect` needs on those splits, and this copy lacks. */
export function lackedForEffect({ manifest, held }: Release, splits: Split[]): string[] {
  const needed = manifest.files.filter(
    ({ table, split }) =>
      table === "novels" || table === "chapters" || (table === "trajectories" && splits.includes(split)),
  );
  return [...new Set(needed.filter((file) => !held.includes(file)).map(({ table }) => table))];
}

export async function effectsIn(release: Release, splits: Split[]): Promise<Effects> {
  const { novels, calibration } = await worldOf(release);
  const library = new Map(novels.map((novel) => [novel.novel_id, novel]));
  const tastes = new Map<string, Tastes>();
  for await (const reader of rowsIn(release, "trajectories", Reader, splits))
    tastes.set(reader.trajectory_id, tastesIn(reader));
  // One reader's examples go together, so the bootstrap takes them as one. Gold's gain is first.
  const readers = new Map<string, { work: string; gains: number[] }>();
  let predictors = 0;
  return {
    add(row, gold, guesses) {
      const example = Example.parse(row);
      const [novel, taste] = [library.get(example.novel_id), tastes.get(example.trajectory_id)];
      if (!novel || !taste)
        throw new Error(`${release.name} lacks the novel or the reader of ${example.trajectory_id}`);
      const effectOf = effectAt(example, taste, novel.chapters, calibration);
      const before = readers.get(example.trajectory_id)?.gains;
      const gains = [gold, ...guesses].map(
        (updates, at) => (before?.[at] ?? 0) + Math.round(UNITS * effectOf(updates)),
      );
      readers.set(example.trajectory_id, { work: novel.work_id, gains });
      predictors = guesses.length;
    },
    read() {
      const ratios = new Ratios();
      for (const {
        work,
        gains: [gold, ...gains],
      } of readers.values()) {
        ratios.add("gold", work, gold, 1);
        for (const [at, gain] of gains.entries()) ratios.add(`${at}`, work, gain, gold);
      }
      const isClear = (ratios.estimate("gold").interval?.[0] ?? 0) > 0;
      return Array.from({ length: predictors }, (_, at) =>
        isClear ? ratios.estimate(`${at}`) : { value: null, interval: null },
      );
    },
  };
}
