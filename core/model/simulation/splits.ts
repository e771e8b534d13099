import type { Split } from "../../../schemas/common.ts";
import { sha256 } from "../../digest.ts";

const MIN_NOVELS = 10;

/** With few novels, splitting by work would leave splits empty, so readers are split instead. */
export function splitsByWork(novelCount: number): boolean {
  return novelCount >= MIN_NOVELS;
}

/** 80/10/10, from a `work_id` or a `user_id` alone, so that nothing else in a build can move it. */
export function splitOf(id: string): Split {
  const tenth = Number.parseInt(sha256(`split:${id}`).slice(0, 8), 16) % 10;
  return tenth < 8 ? "train" : tenth === 8 ? "validation" : "test";
}
