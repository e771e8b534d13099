// The stored copies of a personal source's files. A record leads from each pinned checksum to its copy.
import * as z from "zod";
import { Count, Output, Sha256 } from "../../schemas/common.ts";
import { FileSettings } from "../../schemas/file-settings.ts";
import { keys } from "../io/store/layout.ts";
import { findJson, inParallel, listAll, readJson, writeJson } from "../io/store/objects.ts";
import type { Store } from "../io/store/store.ts";
import type { RawFile } from "../sources/parsed.ts";

export const Copy = z.object({
  name: z.string(),
  kind: z.string(),
  settings: FileSettings,
  /** Of the file as it was given. */
  sha256: Sha256,
  /** The key that its last build made pseudonyms with. */
  secret: z.string(),
  /** Null once the whole source is forgotten, or if it is `replaced`. */
  stored: Output.nullable(),
  /** A later file of the same name has taken its place, and `gc` has removed this one. */
  replaced: z.boolean().optional(),
  /** Once builds no longer read it: its pauses and other requests, which still hold. */
  requests: z.array(z.string()).optional(),
  /** Absent if it was cleansed when a UUID in the other letter case was taken for another person. */
  format: z.literal(2).optional(),
  /** How many tombstones it has been cleansed by. They are only ever added. */
  tombstones: Count,
  /** Events before the first time have been erased. `gc` erases those before the second. */
  erased_before: Count,
  retained_from: Count,
});
export type Copy = z.infer<typeof Copy>;

const keyOf = (source: string, sha256: string): string => `${keys.copyRecords(source)}${sha256}.json`;

export function findCopy(store: Store, source: string, sha256: string): Promise<Copy | undefined> {
  return findJson(store, keyOf(source, sha256), Copy);
}

export async function copiesOf(store: Store, source: string): Promise<Copy[]> {
  const records = (await listAll(store, keys.copyRecords(source))).map(({ key }) => key).sort();
  return inParallel(records, (key) => readJson(store, key, Copy));
}

export async function saveCopy(store: Store, source: string, copy: Copy): Promise<void> {
  await writeJson(store, keyOf(source, copy.sha256), copy);
}

export function dropCopy(store: Store, source: string, { sha256 }: Copy): Promise<void> {
  return store.remove(keyOf(source, sha256));
}

/** A copy that has been rewritten is JSON lines in UTF-8, whatever the file was. */
export function storedFile(
  file: Pick<Copy, "kind" | "name" | "sha256" | "settings">,
  stored: Output,
): RawFile {
  const { kind, name, sha256, settings } = file;
  const { encoding, delimiter, ...rest } = settings;
  return { kind, name, settings: stored.sha256 === sha256 ? settings : rest, ...stored };
}

export function personalSources(store: Store): Promise<string[]> {
  return store.folders(keys.personal);
}
