// A folder to read from, wherever it lies: on disk, in a store or behind a web server.

import { readdir, readlink, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import type * as z from "zod";
import { Failure, messageOf } from "../../errors.ts";
import { FolderStore } from "../../io/store/folder.ts";
import { collect, listAll, parsedAs } from "../../io/store/objects.ts";
import { type Chunks, isNotFound, notFound, type Store } from "../../io/store/store.ts";

/** `regular` is false for a symbolic link, a pipe and the like. */
export type Listed = { path: string; regular: boolean };

export type Folder = {
  address(path: string): string;
  /** From byte `from` to the end. Fails with `not_found` when first read from, if there is no such file. */
  read(path: string, from?: number): Chunks;
  /** Everything under it but folders. A web server cannot give this. */
  list?(): Promise<Listed[]>;
};

/** For what is read whole and has no stated size. A manifest of 100,000 files has 30 MB. */
const MAX_WHOLE_BYTES = 256 << 20;

export function storeFolder(store: Store, prefix: string): Folder {
  return {
    address: (path) => store.address(prefix + path),
    async *read(path, from = 0) {
      const key = prefix + path;
      // Opening a named pipe would wait for ever, and `size` knows only regular files.
      const end = await store.size(key);
      if (end === undefined) throw notFound(store.address(key));
      yield* store.read(key, { start: from, end });
    },
    async list() {
      if (store instanceof FolderStore) {
        const root = store.address(prefix);
        const found = (await listOnDisk(root)).map(async ({ path, regular }) => ({
          path,
          regular: regular || (await isCachedBlob(root, path)),
        }));
        return Promise.all(found);
      }
      const paths = (await listAll(store, prefix)).map(({ key }) => key.slice(prefix.length));
      // The S3 console makes an empty object for each folder.
      return paths.filter((path) => /[^/]$/.test(path)).map((path) => ({ path, regular: true }));
    },
  };
}

/** What the Hub adds to a repository, and its client to a download. */
export function isHubsOwn(path: string): boolean {
  return path === ".gitattributes" || path.startsWith(".cache/huggingface/");
}

/** The Hub's cache is snapshots/COMMIT/, in which each file is a link into the blobs/ beside snapshots/. */
async function isCachedBlob(root: string, path: string): Promise<boolean> {
  const link = join(root, path);
  const target = await readlink(link).catch(() => undefined);
  const isInCache =
    target &&
    basename(resolve(root, "..")) === "snapshots" &&
    resolve(dirname(link), target, "..") === resolve(root, "../../blobs");
  return Boolean(isInCache && (await stat(link).catch(() => undefined))?.isFile());
}

/** Unlike a store's own listing, this follows no link and takes any name. */
export async function listOnDisk(root: string, prefix = ""): Promise<Listed[]> {
  const children = await readdir(join(root, prefix), { withFileTypes: true }).catch((error: unknown) => {
    throw new Failure("store_failed", `${join(root, prefix)} cannot be listed: ${messageOf(error)}`);
  });
  const found: Listed[][] = [];
  for (const child of children) {
    const path = prefix + child.name;
    found.push(
      child.isDirectory() ? await listOnDisk(root, `${path}/`) : [{ path, regular: child.isFile() }],
    );
  }
  return found.flat();
}

async function* bounded(folder: Folder, path: string): Chunks {
  let bytes = 0;
  for await (const chunk of folder.read(path)) {
    bytes += chunk.length;
    if (bytes > MAX_WHOLE_BYTES) throw new Failure("bad_release", `${folder.address(path)} is over 256 MiB`);
    yield chunk;
  }
}

/** A small file's bytes, or undefined if there is no such file. */
export function findWhole(folder: Folder, path: string): Promise<Buffer | undefined> {
  return collect(bounded(folder, path)).catch((error: unknown) => {
    if (isNotFound(error)) return undefined;
    throw error;
  });
}

/** Undefined also where the file is something else: any folder may hold an index.json of its own. */
export async function findJsonIn<T>(
  folder: Folder,
  path: string,
  schema: z.ZodType<T>,
): Promise<T | undefined> {
  return parsedAs(schema, (await findWhole(folder, path))?.toString() ?? "");
}
