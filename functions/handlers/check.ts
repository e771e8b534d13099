import { linesOf, valuesOf } from "../../core/io/store/objects.ts";
import type { Store } from "../../core/io/store/store.ts";
import { gunzipped } from "../../core/io/table-reader.ts";
import { addUp, leaderboardOf } from "../../core/model/evaluation/leaderboard.ts";
import { closedLoopChecks } from "../../core/quality/closed-loop.ts";
import { assessQuality } from "../../core/quality/quality.ts";
import { loadWorld } from "../../core/stages/calibrate/world-file.ts";
import type { Output } from "../../schemas/common.ts";
import type { Scorecard } from "../../schemas/scores.ts";
import { CheckInput, type CheckResult } from "../../schemas/simulation.ts";
import { defineTask } from "../task.ts";

export const handler = defineTask<CheckInput, CheckResult>({
  stage: "check",
  input: CheckInput,
  async run(input, { store, workspace }) {
    const world = await loadWorld(store, input.world);
    const parts = input.parts.map(({ table, split, key }) => ({
      table,
      split,
      lines: () => linesOf(gunzipped(store.read(key))),
    }));
    const quality = await assessQuality(world, input.readers, parts);
    const arenas = await addUp(scorecardsIn(store, input.scores));
    const leaderboard = leaderboardOf(arenas);
    const save = (name: string, value: object): Promise<Output> =>
      workspace.save(name, `${JSON.stringify(value, null, 2)}\n`);
    return {
      quality: await save("quality.json", {
        ...quality,
        checks: [...quality.checks, ...closedLoopChecks(arenas)],
      }),
      leaderboard: leaderboard ? await save("leaderboard.json", leaderboard) : null,
    };
  },
});

async function* scorecardsIn(store: Store, shards: Output[]): AsyncGenerator<Scorecard> {
  for (const { key } of shards) yield* valuesOf<Scorecard>(store.read(key));
}
