import type { Split } from "../../schemas/common.ts";
import type { SplitBy } from "../../schemas/manifest.ts";
import type { NovelRow } from "../../schemas/novels.ts";
import { compareText, sha256 } from "../digest.ts";
import { groupsOf } from "../groups.ts";
import { authorKeys } from "../text/authors.ts";

const MIN_NOVELS = 10;

/** The tenths that go to train and to validation. Authors come in lumps, so testing on them takes a larger share. */
const TENTHS: Record<SplitBy, [train: number, validation: number]> = { work: [8, 1], author: [7, 1] };

/** With few novels, splitting by work would leave splits empty, so readers are split instead. */
export function splitsByWork(novelCount: number): boolean {
  return novelCount >= MIN_NOVELS;
}

/** From an id alone, so that nothing else in a build can move it. Readers are shared out as works are. */
export function splitOf(id: string, by: SplitBy = "work"): Split {
  const [train, validation] = TENTHS[by];
  const tenth = Number.parseInt(sha256(`split:${id}`).slice(0, 8), 16) % 10;
  return tenth < train ? "train" : tenth < train + validation ? "validation" : "test";
}

/** By `novel_id`. Novels that are linked by a work, or with `author` by an author too, share a split. */
export function novelSplits(novels: NovelRow[], by: SplitBy = "work"): Map<string, Split> {
  const keys = novels.map(({ work_id, author }) => [...(by === "author" ? authorKeys(author) : []), work_id]);
  const splits = new Map<string, Split>();
  for (const group of groupsOf(keys)) {
    // Authors' keys sort before works' ids, so one more book does not move its author.
    const [first] = group.flatMap((novel) => keys[novel]).sort(compareText);
    for (const novel of group) splits.set(novels[novel].novel_id, splitOf(first, by));
  }
  return splits;
}
