// The local folder that `pull` or `export` fills.
import { realpath, stat } from "node:fs/promises";
import { basename, dirname, join, resolve, sep } from "node:path";
import { codeOf, Failure, messageOf } from "../../errors.ts";
import { type Listed, listOnDisk } from "../read/folders.ts";
import type { Release } from "../read/open.ts";

/** What the folder holds already. It may not exist yet, and may not be part of the release that is read. */
export async function inspectDestination(release: Release, dir: string): Promise<Listed[]> {
  if (dir === "" || dir.includes("://")) throw new Failure("bad_call", `"${dir}" is not a local folder`);
  const [target, source] = [await real(resolve(dir)), await real(resolve(release.address))];
  if (`${target}${sep}`.startsWith(`${source}${sep}`)) {
    throw new Failure("bad_call", `${dir} is part of the release itself, which never changes`, {
      hint: "Name a folder outside it.",
    });
  }
  const found = await stat(dir).catch(() => undefined);
  if (found && !found.isDirectory()) throw new Failure("bad_call", `${dir} is not a folder`);
  return found ? listOnDisk(dir) : [];
}

/** Resolves links in as much of the path as exists. */
function real(path: string): Promise<string> {
  return realpath(path).catch(async () =>
    dirname(path) === path ? path : join(await real(dirname(path)), basename(path)),
  );
}

export function occupied(dir: string, by: string): Failure {
  return new Failure("refused_by_policy", `${dir} already holds ${by}`, {
    hint: "Nothing was changed. Name a new or empty folder.",
  });
}

/** Explains a full disk, a missing permission and the like. */
export async function writingTo<T>(dir: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Failure || !/^E[A-Z]+$/.test(codeOf(error) ?? "")) throw error;
    throw new Failure("store_failed", `${dir} cannot be written: ${messageOf(error)}`, {
      hint: "Check that it is a writable folder with free space, then run the command again.",
    });
  }
}
