import { rmSync } from "node:fs";
import { join } from "node:path";
import { FolderStore } from "../../core/io/store/folder.ts";
import { costOf, recordedWork } from "../../core/runs/cost.ts";
import {
  against,
  type Built,
  build,
  classics,
  medians,
  type Result,
  scratch,
  smallManifest,
  sourceOf,
  withinMemory,
  withStore,
} from "../harness.ts";
import { writeInteractions } from "../ingest/inputs.ts";
import { added } from "./ingest.ts";
import { rebuild } from "./simulation.ts";

const UCSD_ROWS = 228_648_342;
const USD_A_MILLION = 0.12;

export async function scaling(): Promise<Result[]> {
  const [few, many] = [join(scratch, "few.csv"), join(scratch, "many.csv")];
  await writeInteractions(few, 5_000_000);
  await writeInteractions(many, 50_000_000);
  const rows = await medians(async () => ({
    few: await added("goodreads", few, "wall"),
    many: await added("goodreads", many, "wall"),
  }));
  for (const file of [few, many]) rmSync(file);
  const [small, large] = await withStore((store) => {
    build(classics(1), store);
    return [10_000, 100_000].map((trajectories) => rebuild(store, trajectories).wall);
  });
  return [
    against("50 million rows, time added", rows.many, "5 million", rows.few, 11),
    against("100,000 trajectories, from calibrate on", large, "10,000", small, 11),
  ];
}

/** Both workers are threads of one process, so its peak is more than any one task needed. */
async function footprint(
  what: string,
  store: string,
  { wall, megabytes, run }: Built,
  mostUsd?: number,
): Promise<Result[]> {
  const { usd } = costOf(await recordedWork(new FolderStore(store), run));
  const memory = withinMemory(what, megabytes, `, ${wall.toFixed(0)} s, $${usd.toFixed(3)} on AWS`);
  if (mostUsd === undefined) return [memory];
  return [
    memory,
    {
      what: "Their cost on AWS",
      ours: `$${usd.toFixed(3)}`,
      peer: `$${mostUsd}`,
      ratio: usd / mostUsd,
      limit: 1,
    },
  ];
}

export async function fullRatings(): Promise<Result[]> {
  const file = join(scratch, "full.csv");
  await writeInteractions(file, UCSD_ROWS);
  const manifest = smallManifest(sourceOf("large", "goodreads", file));
  const results = await withStore((store) =>
    footprint("228 million rows, whole build", store, build(manifest, store)),
  );
  rmSync(file);
  return results;
}

export function fullSimulation(): Promise<Result[]> {
  return withStore((store) =>
    footprint("A million trajectories, whole build", store, build(classics(1_000_000), store), USD_A_MILLION),
  );
}
