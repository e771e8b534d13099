// Brings one file of a release into a local folder. It gets its name only after its checksum has matched.
import { constants } from "node:fs";
import { mkdir, open, rename, rm, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { PULLING_FOLDER } from "../../../schemas/copies.ts";
import type { ReleaseFile } from "../../../schemas/release.ts";
import { type Measure, measure, sha256 } from "../../digest.ts";
import { readLocal } from "../../io/mirror.ts";
import { changed, matches, type Release } from "../read/open.ts";

/** Where a file lies until it is whole. */
export function unfinishedPath(dir: string, path: string): string {
  return join(dir, PULLING_FOLDER, sha256(path));
}

export async function isInPlace(dir: string, file: ReleaseFile): Promise<boolean> {
  const path = join(dir, file.path);
  return (await sizeOf(path)) === file.bytes && matches(file, await measure(readLocal(path)));
}

/** Goes on from where an earlier pull stopped. */
export async function pullFile(release: Release, file: ReleaseFile, dir: string): Promise<void> {
  const unfinished = unfinishedPath(dir, file.path);
  const from = (await sizeOf(unfinished)) ?? 0;
  const found = await fill(unfinished, release, file, from);
  if (matches(file, found)) return moveInto(unfinished, join(dir, file.path));
  await rm(unfinished);
  // The fault may lie in what the earlier pull left.
  if (from > 0) return pullFile(release, file, dir);
  throw changed(release, file.path, `expected sha256 ${file.sha256}, found ${found.sha256}`);
}

/** Each byte goes to its own offset, so two pulls into one folder cannot garble a file. */
async function fill(path: string, { folder }: Release, file: ReleaseFile, from: number): Promise<Measure> {
  const handle = await open(path, constants.O_WRONLY | constants.O_CREAT);
  try {
    let at = from;
    for await (const chunk of from < file.bytes ? folder.read(file.path, from) : []) {
      await handle.write(chunk, 0, chunk.length, at);
      at += chunk.length;
      if (at > file.bytes) break;
    }
  } finally {
    await handle.close();
  }
  return measure(readLocal(path));
}

export async function moveInto(from: string, to: string): Promise<void> {
  await mkdir(dirname(to), { recursive: true });
  await rename(from, to);
}

async function sizeOf(path: string): Promise<number | undefined> {
  return (await stat(path).catch(() => undefined))?.size;
}
