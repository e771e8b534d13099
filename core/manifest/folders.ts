// What a `path` that is a folder stands for: each file in it, or one zip for the files that are one novel together.
import { stat } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import type { FileSettings } from "../../schemas/file-settings.ts";
import { compareText } from "../digest.ts";
import { MAX_MEMBERS, MAX_NOVEL_BYTES, novelTooLarge, tooManyMembers } from "../io/formats/limits.ts";
import { isClutter, type Member } from "../io/formats/members.ts";
import { readLocal } from "../io/mirror.ts";
import { inParallel } from "../io/store/objects.ts";
import type { Chunks } from "../io/store/store.ts";
import { sumOf } from "../math/numbers.ts";
import { KIND_NAMES, loadKind } from "../sources/kinds.ts";

/** With `pack`, `path` is a folder, and `pack` gives the zip that stands for it. */
export type LocalInput = { path: string; name: string; pack?: () => Chunks };

/** What the manifest says of the files. */
export type Listed = Pick<FileSettings, "each_file" | "encoding" | "damaged_characters"> & { kind?: string };

/** What a `path` gives a build. `expand` finds the files of a path or glob. */
export async function inputsOf(
  path: string,
  listed: Listed,
  expand: (pattern: string) => Promise<LocalInput[]>,
): Promise<LocalInput[]> {
  const matched = await expand(path);
  if (matched.length > 0 && listed.each_file !== "chapter") return matched;
  const files = matched.length > 0 ? matched : await expand(`${path}/**`);
  if (files.length === 0) return [];
  const folder = resolve(files[0].path, ...files[0].name.split("/").map(() => ".."));
  return grouped(folder, files, listed);
}

/** `files` are those under `folder`, named from there. */
async function grouped(folder: string, files: LocalInput[], listed: Listed): Promise<LocalInput[]> {
  const { kind = "" } = listed;
  const prose = KIND_NAMES.includes(kind) && "parseText" in (await loadKind(kind));
  const members = await inParallel(files, async ({ path, name }) => ({
    name,
    bytes: (await stat(path)).size,
    read: () => readLocal(path),
  }));
  const paths = new Map(files.map(({ name, path }) => [name, path]));
  const { findWorks } = await import("../sources/ingest/works.ts");
  return (await findWorks(members, listed, prose)).map(({ name, form, members: own }) =>
    form === "file"
      ? { name, path: paths.get(name) ?? name }
      : { name: name || basename(folder).normalize(), path: join(folder, name), pack: () => pack(own) },
  );
}

/** An unpacked EPUB loses its pictures, so that the limit on a novel counts only text. */
async function* pack(members: Member[]): AsyncGenerator<Uint8Array> {
  const kept = members.filter((member) => !isClutter(member)).sort((a, b) => compareText(a.name, b.name));
  if (kept.length > MAX_MEMBERS) throw tooManyMembers();
  if (sumOf(kept, ({ bytes }) => bytes) > MAX_NOVEL_BYTES) throw novelTooLarge();
  yield* (await import("../io/formats/zip.ts")).packed(kept);
}
