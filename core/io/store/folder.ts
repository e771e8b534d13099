import { randomUUID } from "node:crypto";
import type { Dirent, Stats } from "node:fs";
import { link, mkdir, open, readdir, rename, rm, rmdir, stat } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { codeOf, Failure, messageOf } from "../../errors.ts";
import { assertKey, assertRemovable, isCached, isWriteOnce, keys, splitHome, zoneOf } from "./layout.ts";
import { type Body, chunksOf, type Entry, notFound, type Range, type Store } from "./store.ts";

const READ_BYTES = 1 << 20;
const SYNC_BYTES = 32 << 20;

export class FolderStore implements Store {
  readonly #root: string;

  constructor(root: string) {
    this.#root = resolve(root);
  }

  address(key: string): string {
    if (key !== "") assertKey(key);
    return resolve(this.#root, key);
  }

  async size(key: string): Promise<number | undefined> {
    const stats = await statOf(this.address(key));
    return stats?.isFile() ? stats.size : undefined;
  }

  async *read(key: string, range?: Range): AsyncGenerator<Uint8Array> {
    const path = this.address(key);
    const file = await open(path).catch((error: unknown) => {
      throw isMissing(error) ? notFound(path) : explain(error);
    });
    try {
      const stats = await file.stat();
      if (!stats.isFile()) throw notFound(path);
      const end = Math.min(range?.end ?? stats.size, stats.size);
      for (let at = range?.start ?? 0; at < end; ) {
        const buffer = Buffer.allocUnsafe(Math.min(READ_BYTES, end - at));
        const { bytesRead } = await onDisk(file.read(buffer, 0, buffer.length, at));
        if (bytesRead === 0) throw new Failure("store_failed", `${path} shrank while it was read`);
        at += bytesRead;
        yield buffer.subarray(0, bytesRead);
      }
    } finally {
      await file.close();
    }
  }

  async write(key: string, body: Body, options: { once?: boolean } = {}): Promise<boolean> {
    const path = this.address(key);
    const permanent = isWriteOnce(key);
    const durable = permanent || (zoneOf(key) === "personal" && !isCached(key));
    return this.#viaScratch(splitHome(key)[0], body, durable, async (scratch) => {
      if (permanent || options.once) return linkNew(scratch, path, durable);
      await onDisk(inFolder(path, () => rename(scratch, path), durable));
      return true;
    });
  }

  writeThenName(body: Body, keyOf: () => string): Promise<boolean> {
    return this.#viaScratch("", body, true, (scratch) => linkNew(scratch, this.address(keyOf()), true));
  }

  /** `home` keeps a killed write of personal data where `forget` finds it. */
  async #viaScratch(
    home: string,
    body: Body,
    permanent: boolean,
    place: (scratch: string) => Promise<boolean>,
  ): Promise<boolean> {
    const scratch = join(this.#root, home, keys.scratch, `${randomUUID()}.unfinished`);
    try {
      await fill(scratch, body, permanent);
      return await place(scratch);
    } finally {
      await rm(scratch, { force: true }).catch(() => undefined);
    }
  }

  async *list(prefix: string): AsyncGenerator<Entry> {
    const children = await childrenOf(this.address(prefix));
    const files = children.filter((child) => !child.isDirectory()).map((child) => prefix + child.name);
    const stats = await Promise.all(files.map((key) => statOf(join(this.#root, key))));
    for (const [i, found] of stats.entries()) {
      if (found) yield { key: files[i], bytes: found.size, modified: found.mtime };
    }
    for (const child of children) if (child.isDirectory()) yield* this.list(`${prefix}${child.name}/`);
  }

  async folders(prefix: string): Promise<string[]> {
    const children = await childrenOf(this.address(prefix));
    return children.filter((child) => child.isDirectory()).map((child) => child.name);
  }

  async erase(key: string): Promise<void> {
    assertKey(key);
    await onDisk(rm(this.address(key), { recursive: true, force: true }));
  }

  async remove(key: string): Promise<void> {
    assertRemovable(key);
    await onDisk(rm(this.address(key), { force: true }));
    // As in S3, a folder goes with its last object. rmdir refuses one that still holds something.
    for (let folder = dirname(key); folder.includes("/"); folder = dirname(folder)) {
      try {
        await rmdir(this.address(folder));
      } catch {
        return;
      }
    }
  }
}

async function fill(path: string, body: Body, permanent: boolean): Promise<void> {
  const file = await onDisk(inFolder(path, () => open(path, "wx")));
  // One chunk is written while the next is read and hashed, and the disk catches up meanwhile.
  let [writing, syncing] = [Promise.resolve(), Promise.resolve()];
  let unsynced = 0;
  try {
    for await (const chunk of chunksOf(body)) {
      await writing;
      writing = awaitedLater(onDisk(file.writeFile(chunk)));
      unsynced += chunk.length;
      if (!permanent || unsynced < SYNC_BYTES) continue;
      unsynced = 0;
      syncing = awaitedLater(syncing.then(() => onDisk(file.datasync())));
    }
    await Promise.all([writing, syncing]);
    // What can never be replaced must not be left half-written by a power cut.
    if (permanent) await onDisk(file.datasync());
  } finally {
    await Promise.allSettled([writing, syncing]);
    await file.close();
  }
}

/** Until then, a rejection must not count as unhandled. */
function awaitedLater(work: Promise<void>): Promise<void> {
  work.catch(() => undefined);
  return work;
}

/** Unlike a rename, a hard link fails when its target exists. */
async function linkNew(from: string, to: string, durable: boolean): Promise<boolean> {
  try {
    await inFolder(to, () => link(from, to), durable);
    return true;
  } catch (error) {
    if (codeOf(error) === "EEXIST" && (await statOf(to))?.isFile()) return false;
    throw explain(error);
  }
}

/** With `durable`, the new name survives a power cut: its folder is synced, and so is each that was made for it. */
async function inFolder<T>(path: string, create: () => Promise<T>, durable = false): Promise<T> {
  let firstNew = path;
  const created = await create().catch(async (error: unknown) => {
    if (codeOf(error) !== "ENOENT") throw error;
    firstNew = (await mkdir(dirname(path), { recursive: true })) ?? path;
    return create();
  });
  for (let name = path; durable && name.length >= firstNew.length; name = dirname(name))
    await syncFolder(dirname(name));
  return created;
}

async function syncFolder(path: string): Promise<void> {
  // Windows cannot sync a folder.
  if (process.platform === "win32") return;
  const folder = await open(path);
  await folder.sync().finally(() => folder.close());
}

function statOf(path: string): Promise<Stats | undefined> {
  return unlessMissing(stat(path), undefined);
}

function childrenOf(path: string): Promise<Dirent[]> {
  return unlessMissing(readdir(path, { withFileTypes: true }), []);
}

function unlessMissing<T, U>(work: Promise<T>, fallback: U): Promise<T | U> {
  return work.catch((error: unknown) => {
    if (isMissing(error)) return fallback;
    throw explain(error);
  });
}

function isMissing(error: unknown): boolean {
  return codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR";
}

function onDisk<T>(work: Promise<T>): Promise<T> {
  return work.catch((error: unknown) => {
    throw explain(error);
  });
}

function explain(error: unknown): Failure {
  return new Failure("store_failed", `the store's folder cannot be used: ${messageOf(error)}`, {
    hint: "Check that it is a writable folder with free space, on a file system that has hard links.",
  });
}
