// An id is a hash of the reader's number and of all that their rows depend on. So it says nothing about the
// reader, and no other release can give it to other content.
import type { Split } from "../../../schemas/common.ts";
import { digestOf, sha256 } from "../../digest.ts";
import type { World } from "./simulation.ts";
import { splitOf, splitsByWork } from "./splits.ts";

/** A novel at a time, so that no one string holds the library. */
export function worldDigest({ novels, ...settings }: World): string {
  return digestOf({ settings, novels: novels.map((novel) => sha256(JSON.stringify(novel))) });
}

export function trajectoryId({ calibration }: World, reader: number): string {
  return `t_${sha256(`trajectory:${calibration.world_digest}:${reader}`).slice(0, 16)}`;
}

/** Where a hash of the id is the split, the id is made to fit, so that a reader keeps their split in every version. */
export function userId({ calibration, novels }: World, reader: number, split: Split): string {
  for (let attempt = 0; ; attempt++) {
    const id = `u_${sha256(`user:${calibration.world_digest}:${reader}:${attempt}`).slice(0, 16)}`;
    if (splitsByWork(novels.length) || splitOf(id) === split) return id;
  }
}
