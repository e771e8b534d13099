import { join } from "node:path";
import { build, medians, type Result, scratch, smallManifest, sourceOf, withStore } from "../harness.ts";
import { writeNovelList } from "../ingest/inputs.ts";

const SECONDS = 20;
const MEGABYTES = 1024;

/** In the first list nearly every pair of tags meets in some novel. In the second, most tags are one novel's own. */
const LISTS = [
  { novels: 2000, tags: 300, vocabulary: 10_000 },
  { novels: 80, tags: 999, vocabulary: 1_000_000 },
];

export async function tags(): Promise<Result[]> {
  const results: Result[] = [];
  for (const list of LISTS) {
    const file = join(scratch, "novel-list.csv");
    await writeNovelList(file, list);
    const manifest = smallManifest(sourceOf("list", "novelupdates", file));
    const { wall, megabytes } = await medians(async () => {
      const { wall, megabytes } = await withStore((store) => build(manifest, store));
      return { wall, megabytes };
    });
    results.push({
      what: `${list.novels.toLocaleString("en")} novels with ${list.tags} tags each, whole build`,
      ours: `${wall.toFixed(2)} s, ${megabytes} MB`,
      peer: `${SECONDS} s, ${MEGABYTES} MB`,
      ratio: Math.max(wall / SECONDS, megabytes / MEGABYTES),
      limit: 1,
    });
  }
  return results;
}
