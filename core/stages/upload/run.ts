import * as z from "zod";
import { Slug, Version } from "../../../schemas/common.ts";
import type { TableFile } from "../../../schemas/release.ts";
import { ReleasePath } from "../../../schemas/release.ts";
import { type Measure, measure } from "../../digest.ts";
import { Failure, Transient } from "../../errors.ts";
import type { CheckedStore } from "../../io/store/checked.ts";
import { keys } from "../../io/store/layout.ts";
import { inParallel } from "../../io/store/objects.ts";
import type { Store } from "../../io/store/store.ts";
import { gunzipped } from "../../io/table-reader.ts";
import { TablePart } from "../../io/table-writer.ts";
import { taskOf } from "../task.ts";

export const UploadInput = z.object({
  dataset: Slug,
  version: Version,
  files: z.array(z.object({ path: ReleasePath, part: TablePart })),
});
export type UploadInput = z.infer<typeof UploadInput>;

export const task = taskOf(UploadInput, async (input, { store }) => ({
  files: await uploadTables(store, input),
}));

/** Each holds a few parts of a multipart upload in memory. */
const FILES_AT_ONCE = 4;

/** Copies table parts into a claimed release. A file that an equal build has put there is adopted. */
export function uploadTables(
  store: CheckedStore,
  { dataset, version, files }: UploadInput,
): Promise<TableFile[]> {
  return inParallel(
    files,
    async ({ path, part }) => {
      const key = keys.release(dataset, version) + path;
      const { bytes, sha256 } = (await copyNew(store, part, key)) ?? (await adopt(store, part, key));
      const { table, split, rows, content_sha256 } = part;
      return { path, table, split, rows, bytes, sha256, content_sha256 };
    },
    FILES_AT_ONCE,
  );
}

async function copyNew(store: CheckedStore, part: TablePart, key: string): Promise<Measure | undefined> {
  if ((await store.size(key)) !== undefined) return undefined;
  return (await store.write(key, store.read(part.key))) ? part : undefined;
}

async function adopt(store: Store, part: TablePart, key: string): Promise<Measure> {
  const found = await measure(store.read(key));
  if (await holds(store, key, found, part)) return found;
  throw new Failure("version_conflict", `${store.address(key)} exists, with other rows than this build's`, {
    hint: "Something other than a build wrote it. Give the manifest a new `version`.",
  });
}

/** Another machine's gzip gives other bytes for the same rows, so unequal bytes are not yet a mismatch. */
async function holds(store: Store, key: string, found: Measure, part: TablePart): Promise<boolean> {
  if (found.sha256 === part.sha256) return true;
  try {
    return (await measure(gunzipped(store.read(key)))).sha256 === part.content_sha256;
  } catch (error) {
    if (error instanceof Failure || error instanceof Transient) throw error;
    return false;
  }
}
