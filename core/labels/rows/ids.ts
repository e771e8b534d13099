// An id is a hash of the reader's number and of all that their rows depend on. So it says nothing about the
// reader, and no other release can give it to other content.
import type { Split } from "../../../schemas/common.ts";
import { digestOf, sha256 } from "../../digest.ts";
import type { World } from "../../readers/rules/simulation.ts";
import { splitOf, splitsByWork } from "../../readers/splits.ts";

/** A novel at a time, so that no one string holds the library. */
export function worldDigest({ novels, ...settings }: World): string {
  return digestOf({ settings, novels: novels.map((novel) => sha256(JSON.stringify(novel))) });
}

/** Where readers read several novels, a reader's ids differ only in a last number, and sort in the order of reading. */
export function trajectoryId({ calibration, novels_per_reader: length = 1 }: World, row: number): string {
  const id = `t_${sha256(`trajectory:${calibration.world_digest}:${Math.floor(row / length)}`).slice(0, 16)}`;
  return length > 1 ? `${id}-${String(1 + (row % length)).padStart(2, "0")}` : id;
}

/** Where a hash of the id is the split, the id is made to fit, so that a reader keeps their split in every version. */
export function userId({ calibration, novels }: World, reader: number, split: Split): string {
  for (let attempt = 0; ; attempt++) {
    const id = `u_${sha256(`user:${calibration.world_digest}:${reader}:${attempt}`).slice(0, 16)}`;
    if (splitsByWork(novels.length) || splitOf(id) === split) return id;
  }
}
