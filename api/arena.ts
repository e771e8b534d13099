import type { Arena } from "../core/model/evaluation/arena.ts";
import { readersOf } from "../core/model/evaluation/outside.ts";
import { mainArena } from "../core/model/evaluation/trials.ts";
import type { Release } from "../core/release/read/open.ts";
import { assertNotWithdrawn, assertUnedited, openRelease } from "../core/release/read/open.ts";
import { assertSameSimulator, worldOf } from "../core/release/read/world.ts";
import type { Split } from "../schemas/common.ts";
import { lazyStore } from "./releases.ts";
import type { StoreOptions } from "./target.ts";
/** The closed loop of a release, and the numbers of the readers who are asked for. */
export async function openArena(
  reference: string,
  options: StoreOptions & { split: Split | "all"; readers?: number },
): Promise<{ release: Release; arena: Arena; readers: number[] }> {
  const release = await openRelease(reference, lazyStore(options));
  assertSameSimulator(release);
  assertUnedited(release);
  assertNotWithdrawn(release);
  const arena = mainArena(await worldOf(release));
  const ranked = release.manifest.parameters.evaluation?.readers;
  return { release, arena, readers: readersOf(arena, options.split, ranked, options.readers) };
}
