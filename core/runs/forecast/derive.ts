// The stages from calibrate to commit. Each is planned if all that it reads is in the store, and else estimated.
import type { SealResult } from "../../../schemas/release.ts";
import type { Stage } from "../../../schemas/run.ts";
import { sumOf } from "../../numbers.ts";
import { evaluateShards, type Shard, simulateShards } from "../plan/derive.ts";
import { PLANNERS } from "../plan/plan.ts";
import { sizedFiles } from "./ingest.ts";
import {
  BYTES_A_SECOND,
  BYTES_A_TRAJECTORY,
  FIXED_SECONDS,
  GZIP_RATIO,
  READERS_A_SECOND,
  TABULATED_BYTES_A_TASK,
  UPLOADS_A_SHARD,
} from "./rates.ts";
import type { Rehearsal } from "./rehearsal.ts";
import { NOTHING_PLANNED, type StageForecast, stageForecast } from "./stage.ts";

/** `sealed` is known only if nothing before seal has to run. `releaseBytes` is what would be added. */
export type DerivedForecast = { stages: StageForecast[]; sealed?: SealResult; releaseBytes: number };

export async function forecastDerived(rehearsal: Rehearsal, ingested: boolean): Promise<DerivedForecast> {
  const { request } = rehearsal.view;
  const { simulation, evaluation } = request.manifest;
  const novels = sizedFiles(request).filter(({ kind }) => kind === "novel_text" || kind === "webnovelbench");
  const novelBytes = sumOf(novels, ({ textBytes }) => textBytes);
  const whole = {
    calibrate: { tasks: 1, seconds: FIXED_SECONDS.calibrate },
    tabulate: {
      tasks: Math.ceil(novelBytes / TABULATED_BYTES_A_TASK),
      seconds: novelBytes / BYTES_A_SECOND.tabulate,
    },
    simulate: sharded(simulateShards(simulation), READERS_A_SECOND.simulate),
    evaluate: sharded(evaluateShards(evaluation), READERS_A_SECOND.evaluate),
    check: { tasks: 1, seconds: FIXED_SECONDS.check },
  };
  const cached = (stage: keyof typeof whole, plannable: boolean): Promise<StageForecast> =>
    cachedStage(rehearsal, stage, plannable, whole[stage]);

  const calibrate = await cached("calibrate", ingested);
  const tabulate = await cached("tabulate", calibrate.run === 0);
  const simulate = await cached("simulate", calibrate.run === 0);
  const evaluate = await cached("evaluate", calibrate.run === 0);
  const check = await cached("check", simulate.run + evaluate.run === 0);
  const made = [calibrate, tabulate, simulate, evaluate, check];

  const sealed = made.every(({ run }) => run === 0) ? await rehearsal.seal() : undefined;
  const releaseBytes = sealed?.unchanged
    ? 0
    : simulation.trajectories * BYTES_A_TRAJECTORY + novelBytes / GZIP_RATIO;
  const shards = sumOf([tabulate, simulate], ({ run, reused }) => run + reused);
  const uploads = sealed
    ? (await PLANNERS.upload(rehearsal.view)).length
    : Math.ceil(shards * UPLOADS_A_SHARD);
  const published = [
    stageForecast("seal", NOTHING_PLANNED, { unplanned: 1, exact: true }),
    stageForecast("upload", NOTHING_PLANNED, {
      unplanned: uploads,
      seconds: releaseBytes / BYTES_A_SECOND.upload,
      exact: sealed !== undefined,
    }),
    stageForecast("commit", NOTHING_PLANNED, {
      unplanned: 1,
      seconds: sealed?.unchanged ? 0 : FIXED_SECONDS.commit,
      exact: true,
    }),
  ];
  return { stages: [...made, ...published], sealed, releaseBytes };
}

/** `whole` is the stage's expected tasks and time, if none of it could be reused. */
async function cachedStage(
  { lookUp }: Rehearsal,
  stage: Stage,
  plannable: boolean,
  whole: { tasks: number; seconds: number },
): Promise<StageForecast> {
  if (!plannable)
    return stageForecast(stage, NOTHING_PLANNED, { unplanned: whole.tasks, seconds: whole.seconds });
  const found = await lookUp(stage);
  const share = found.pending.length / (found.tasks.length || 1);
  return stageForecast(stage, found, { seconds: whole.seconds * share });
}

function sharded(shards: Shard[], readersASecond: number): { tasks: number; seconds: number } {
  return { tasks: shards.length, seconds: sumOf(shards, ({ count }) => count) / readersASecond };
}
