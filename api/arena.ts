import type { Arena } from "../core/loop/arena.ts";
import { readersOf } from "../core/loop/outside.ts";
import { mainArena } from "../core/loop/trials.ts";
import type { ReaderModelName } from "../core/readers/readers.ts";
import { READERS } from "../core/readers/readers.ts";
import type { Release } from "../core/release/read/open.ts";
import { assertNotWithdrawn, assertUnedited, openRelease } from "../core/release/read/open.ts";
import { checkSimulator, worldOf } from "../core/release/read/world.ts";
import { secretOf } from "../core/secret-seed.ts";
import type { Split } from "../schemas/common.ts";
import { lazyStore } from "./releases.ts";
import type { StoreOptions } from "./target.ts";

/** The closed loop of a release, and the numbers of the readers who are asked for. */
export async function openArena(
  reference: string,
  options: StoreOptions & { split: Split | "all"; readers?: number; readerModel?: ReaderModelName },
): Promise<{ release: Release; arena: Arena; readers: number[]; note?: string }> {
  const release = await openRelease(reference, lazyStore(options));
  const note = checkSimulator(release);
  assertUnedited(release);
  assertNotWithdrawn(release);
  const { split, readerModel = "linear" } = options;
  const { seed, evaluation } = release.manifest.parameters;
  const hint = "Only the release's host has it. Anyone can use --split validation or --split train.";
  const secret = split === "test" || split === "all" ? secretOf(evaluation ?? {}, seed, hint) : undefined;
  const arena = mainArena(await worldOf(release), (await READERS[readerModel]()).default, secret?.key);
  return { release, arena, note, readers: readersOf(arena, split, evaluation?.readers, options.readers) };
}
