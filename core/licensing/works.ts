import type { NovelRow } from "../../schemas/novels.ts";
import { compareText } from "../digest.ts";
import { groupsOf } from "../groups.ts";
import { sameTexts, shinglesIn } from "../text/shingles.ts";

/**
 * The `work_id` of each novel, whose own is still that of its title. Novels that share a title, a place in a raw
 * file or their text are one work. It keeps the id of the longest, so that an excerpt does not move its novel.
 */
export function workIds(novels: NovelRow[], fingerprints: string[]): string[] {
  const samples = fingerprints.map(shinglesIn);
  const keys = novels.map(({ work_id, source_ref }) => [
    work_id,
    `${source_ref.sha256} ${source_ref.locator}`,
  ]);
  for (const [shorter, longer] of sameTexts(samples)) keys[shorter].push(novels[longer].work_id);
  const ids: string[] = [];
  for (const group of groupsOf(keys)) {
    const [longest] = group.toSorted(
      (a, b) => samples[b].length - samples[a].length || compareText(novels[a].work_id, novels[b].work_id),
    );
    for (const novel of group) ids[novel] = novels[longest].work_id;
  }
  return ids;
}
