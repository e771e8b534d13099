import type { FetchInput } from "../../schemas/fetch.ts";
import { Marker, type Stage } from "../../schemas/run.ts";
import type { ShardInput } from "../../schemas/simulation.ts";
import { digestOf } from "../digest.ts";
import { Failure } from "../errors.ts";
import { keys } from "../io/store/layout.ts";
import { findJson, inParallel } from "../io/store/objects.ts";
import type { Store } from "../io/store/store.ts";
import type { Code } from "./code.ts";

/** A shard depends on what its world holds, not on which calibrate task wrote it. */
const byWorldContent = (shard: ShardInput): object => ({ ...shard, world: shard.world.sha256 });

/** What a result depends on, where that is less than the task's whole input. */
const IDENTITIES: Partial<Record<Stage, (input: never) => object>> = {
  fetch: ({ sha256, bytes }: FetchInput) => ({ sha256, bytes }),
  simulate: byWorldContent,
  evaluate: byWorldContent,
};

export function taskKey(stage: Stage, code: Code, input: unknown): string {
  return digestOf({
    stage,
    code: code.functions[stage],
    identity: IDENTITIES[stage]?.(input as never) ?? input,
  });
}

/** The marker of a finished task, if its outputs are all still there. */
export async function findFinished(store: Store, folder: string): Promise<Marker | undefined> {
  const marker = await findJson(store, keys.marker(folder), Marker).catch((error: unknown) => {
    // A marker that a power cut left empty only means that the task runs again.
    if (error instanceof Failure && error.code === "damaged") return undefined;
    throw error;
  });
  if (!marker) return undefined;
  const present = await inParallel(
    marker.outputs,
    async ({ key, bytes }) => (await store.size(key)) === bytes,
  );
  return present.every(Boolean) ? marker : undefined;
}
