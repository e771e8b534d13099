// A manifest that was put in the store, with the files beside it, made into a run's request.

import { createWriteStream } from "node:fs";
import { mkdir } from "node:fs/promises";
import { dirname, join, posix, resolve, sep } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Manifest } from "../../schemas/manifest.ts";
import { Failure } from "../errors.ts";
import { assertKey } from "../io/store/layout.ts";
import { inParallel, listAll } from "../io/store/objects.ts";
import type { Store } from "../io/store/store.ts";
import { assertRequirements } from "../licensing/requirements.ts";
import { loadManifest } from "../manifest/load.ts";
import { localFileFindings } from "../manifest/local-files.ts";
import { outlineOf } from "../manifest/outline.ts";
import { unattendedFindings } from "../manifest/unattended.ts";
import { sumOf } from "../math/numbers.ts";
import { size } from "../report/numbers.ts";
import type { Code } from "./code.ts";
import { forecast } from "./forecast.ts";
import type { FoundFile } from "./found-file.ts";
import { findFiles, storeLocalFiles } from "./request.ts";
import { MAX_UPLOADED_BYTES } from "./stack.ts";

const MAX_MANIFEST_BYTES = 20e6;

/** Refuses all that `build` would, and else puts the files in raw/. It makes `folder`, and writes there. */
export async function admitUpload(
  store: Store,
  key: string,
  folder: string,
  code: Code,
): Promise<{ manifest: Manifest; found: FoundFile[] }> {
  assertAtMost(MAX_MANIFEST_BYTES, (await store.size(key)) ?? 0, "the manifest has");
  const path = join(folder, posix.basename(key));
  await download(store, key, path);
  const loaded = await loadManifest(path, {
    async check(value) {
      const refused = unattendedFindings(value, folder);
      if (refused.length > 0) return refused;
      if (outlineOf(value).some(({ used, files }) => used && files.some((file) => file?.path)))
        await downloadBeside(store, key, folder);
      // A pinned file need not be uploaded if raw/ has it.
      return localFileFindings(value, folder, true);
    },
  });
  const { manifest } = loaded;
  assertRequirements(manifest);
  const { found, problems } = await findFiles(loaded, store, undefined, false);
  if (problems.length > 0) throw new Failure(problems);
  // However a glob was spelt, no file of the function's own may become data.
  if (found.some(({ local }) => local && !(resolve(local) + sep).startsWith(folder + sep)))
    throw new Failure("bad_manifest", "a path leads out of the manifest's folder");
  if (manifest.max_cost !== undefined) await forecast(store, manifest, found, code);
  await storeLocalFiles(store, found, new AbortController().signal);
  return { manifest, found };
}

async function downloadBeside(store: Store, manifest: string, folder: string): Promise<void> {
  const prefix = `${posix.dirname(manifest)}/`;
  // S3's console makes an empty object for each folder.
  const entries = (await listAll(store, prefix)).filter(({ key }) => key !== manifest && !key.endsWith("/"));
  const bytes = sumOf(entries, (entry) => entry.bytes);
  assertAtMost(MAX_UPLOADED_BYTES, bytes, `the files under ${store.address(prefix)} have`);
  await inParallel(entries, ({ key }) => download(store, key, join(folder, key.slice(prefix.length))));
}

function assertAtMost(limit: number, bytes: number, what: string): void {
  if (bytes <= limit) return;
  throw new Failure("limit_exceeded", `${what} ${size(bytes)}, and an upload may have ${size(limit)}`, {
    hint: "Give large files as pinned URLs, or build once with `build --aws` and pin their paths.",
  });
}

async function download(store: Store, key: string, path: string): Promise<void> {
  assertKey(key);
  await mkdir(dirname(path), { recursive: true });
  await pipeline(store.read(key), createWriteStream(path));
}
