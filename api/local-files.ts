// A file, zip or folder on disk, as `inspect` and `read` take it.
import { stat } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { measure } from "../core/digest.ts";
import { Failure, messageOf } from "../core/errors.ts";
import { readerOf } from "../core/io/formats/chunks.ts";
import { readLocal } from "../core/io/mirror.ts";
import { collect, inParallel } from "../core/io/store/objects.ts";
import { inputsOf, type LocalInput } from "../core/manifest/folders.ts";
import { expandPath } from "../core/manifest/local-files.ts";
import type { RawReader } from "../core/sources/ingest/in-process.ts";
import type { RawFile } from "../core/sources/parsed.ts";
import type { FileSettings } from "../schemas/file-settings.ts";

export type LocalFile = { file: RawFile; read: RawReader };

export async function filesAt(path: string, kind: string, settings: FileSettings): Promise<LocalFile[]> {
  const unreadable = (error: unknown): never => {
    throw new Failure("bad_call", `cannot read the file: ${messageOf(error)}`);
  };
  const inputs = (await stat(path).catch(unreadable)).isDirectory()
    ? await inputsOf(resolve(path), { ...settings, kind }, (pattern) => expandPath(pattern, "."))
    : (await stat(path)).isFile()
      ? [{ path, name: basename(path) }]
      : [];
  if (inputs.length === 0)
    throw new Failure("bad_call", `${path} is not a file, or a folder with files`, {
      hint: "Give one on disk.",
    });
  return inParallel<LocalInput, LocalFile>(inputs, async ({ path: own, name, pack }) => {
    const read: RawReader = pack ? readerOf(await collect(pack())) : (range) => readLocal(own, range);
    return { file: { kind, name, settings, ...(await measure(read()).catch(unreadable)) }, read };
  });
}
