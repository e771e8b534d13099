import * as z from "zod";
import { Count, Output } from "../../../schemas/common.ts";
import { jsonLines, valuesOf } from "../../io/store/objects.ts";
import type { Store } from "../../io/store/store.ts";
import type { Workspace } from "../../io/store/workspace.ts";
import type { World } from "../../readers/rules/simulation.ts";

/** Readers `first` to `first + count - 1` of a world. */
export const ShardInput = z.object({ world: Output, first: Count, count: z.int().positive() });
export type ShardInput = z.infer<typeof ShardInput>;

/** JSON lines, the settings first and then a novel a line, so that no one string holds the whole library. */
export function saveWorld(workspace: Workspace, world: World): Promise<Output> {
  const { novels, ...settings } = world;
  return workspace.save("world.jsonl", jsonLines([settings, ...novels]));
}

let last: { sha256: string; world: unknown } | undefined;

/** Every shard of a build needs the same world, so a warm worker keeps the last one. Do not change it. */
export async function loadWorld(store: Store, file: Output): Promise<World> {
  if (last?.sha256 !== file.sha256) {
    last = undefined;
    const values: object[] = [];
    for await (const value of valuesOf<object>(store.read(file.key))) values.push(value);
    last = { sha256: file.sha256, world: { ...values[0], novels: values.slice(1) } };
  }
  return last.world as World;
}
