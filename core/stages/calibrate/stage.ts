// Applies the licence gate, turns merged sources into rows, and fits the world that readers are simulated in.

import * as z from "zod";
import { Count, Output } from "../../../schemas/common.ts";
import { withoutDefault } from "../../../schemas/manifest.ts";
import { LOG_KIND } from "../../../schemas/personal.ts";
import { DESCRIBE, describedParts } from "../describe/stage.ts";
import { MERGE, mergedSources } from "../merge/stage.ts";
import { PARSE, parsedSources } from "../parse/stage.ts";
import { SIFT, siftedRatings } from "../sift/stage.ts";
import type { RunView, Stage, Task } from "../stage.ts";
import { Documents, Parts, resultOf, unlessReused } from "../stage.ts";
import type { CalibrateInput } from "./run.ts";
import type { ShardInput } from "./world-file.ts";

const Calibrated = z.object({
  ...Parts.shape,
  ...Documents.shape,
  world: Output,
  /** JSON lines, a TabulateInput each. */
  tabulate: Output,
  simulator_version: z.int(),
  complete_novel_count: Count,
});

export const CALIBRATE: Stage<CalibrateInput, z.infer<typeof Calibrated>> = {
  name: "calibrate",
  phase: "derive",
  reads: [PARSE, DESCRIBE, MERGE, SIFT],
  releases: ["parts", "documents"],
  batches: 1,
  large: true,
  openedByPlan: true,
  result: Calibrated,
  plan: planCalibrate,
  estimate: (outlook) => unlessReused(outlook, 1, 10),
};

async function planCalibrate(view: RunView): Promise<Task<CalibrateInput>[]> {
  const { manifest } = view.request;
  const merged = await mergedSources(view);
  // A log has no say in the world, so that forgetting one person changes no other row.
  const used = (await parsedSources(view)).filter(({ kind }) => kind !== LOG_KIND);
  const sources = used.map((source) => ({
    ...source,
    merged: merged.get(source.source_id)?.merged ?? null,
  }));
  const [traits, sifted] = [await describedParts(view), await siftedRatings(view)];
  const { trajectories: _, ...simulation } = withoutDefault(manifest.simulation);
  const { seed, split_by = "work", exclude } = manifest;
  return [{ input: { seed, ...simulation, split_by, exclude, sources, traits, sifted } }];
}

/** Tasks of `size` readers each. A shard depends on what its world holds, not on which task wrote it. */
export async function planShards(view: RunView, readers: number, size: number): Promise<Task<ShardInput>[]> {
  const { world } = await resultOf(view, CALIBRATE);
  return Array.from({ length: Math.ceil(readers / size) }, (_, i) => {
    const shard = { first: i * size, count: Math.min(size, readers - i * size) };
    return { input: { world, ...shard }, identity: { world: world.sha256, ...shard } };
  });
}
