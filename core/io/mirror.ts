import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { glob } from "tinyglobby";
import { measure } from "../digest.ts";
import { Failure } from "../errors.ts";
import type { Pin } from "./store/raw.ts";
import type { Chunks, Range } from "./store/store.ts";

/** Gives the path of a file with the pinned bytes, if there is one. */
export type Mirror = (pin: Pin) => Promise<string | undefined>;

export function readLocal(path: string, range?: Range, signal?: AbortSignal): Chunks {
  return createReadStream(path, {
    highWaterMark: 1 << 20,
    start: range?.start,
    end: range && range.end - 1,
    signal,
  });
}

/** Finds files by size and hash, whatever they are called. Nothing is hashed twice, or before it is needed. */
export async function openMirror(folder: string): Promise<Mirror> {
  if (!(await stat(folder).catch(() => undefined))?.isDirectory()) {
    throw new Failure("bad_call", `--mirror ${folder} is not a folder`);
  }
  let listing: Promise<{ path: string; bytes?: number; sha256?: Promise<string | undefined> }[]> | undefined;
  return async (pin) => {
    listing ??= glob("**", { cwd: folder, absolute: true, dot: true, ignore: "**/.git/**" }).then((paths) =>
      Promise.all(
        paths.map(async (path) => ({ path, bytes: (await stat(path).catch(() => undefined))?.size })),
      ),
    );
    for (const file of await listing) {
      if (pin.bytes !== undefined && file.bytes !== pin.bytes) continue;
      file.sha256 ??= measure(readLocal(file.path)).then(
        ({ sha256 }) => sha256,
        () => undefined,
      );
      if ((await file.sha256) === pin.sha256) return file.path;
    }
    return undefined;
  };
}
