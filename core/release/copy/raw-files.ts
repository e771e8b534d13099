// The user's own copies of the raw files that a release names.

import type { SourceEntry, SourceFile } from "../../../schemas/release.ts";
import { measure } from "../../digest.ts";
import { Failure } from "../../errors.ts";
import type { Mirror } from "../../io/mirror.ts";
import { readLocal } from "../../io/mirror.ts";
import { keys } from "../../io/store/layout.ts";
import type { Store } from "../../io/store/store.ts";
import type { RawReader } from "../../sources/ingest/in-process.ts";
import { KIND_NAMES } from "../../sources/kinds.ts";
import { RawFile } from "../../sources/parsed.ts";
import { matches } from "../read/open.ts";

export type RawPlaces = { store: Store; mirror?: Mirror };

export type OwnFile = { source_id: string; file: RawFile; read: RawReader };

const MISSING_SHOWN = 20;

/** Finds each file by its checksum, or fails with all that are missing. Nothing is downloaded. */
export async function findOwnFiles(
  wanted: [SourceEntry, SourceFile][],
  places: RawPlaces,
): Promise<OwnFile[]> {
  const found: OwnFile[] = [];
  const missing: string[] = [];
  for (const [{ id, kind }, entry] of wanted) {
    const file = RawFile.safeParse({ kind, settings: {}, ...entry }).data;
    if (!file || !KIND_NAMES.includes(file.kind))
      throw new Failure("bad_release", `the manifest does not say how to read ${id}::${entry.name}`);
    const path = await places.mirror?.(file);
    const read: RawReader | undefined = path
      ? (range) => readLocal(path, range)
      : await inStore(file, id, places.store);
    if (read) found.push({ source_id: id, file, read });
    else missing.push(`${id}::${file.name} (sha256 ${file.sha256})${entry.url ? ` from ${entry.url}` : ""}`);
  }
  if (missing.length === 0) return found;
  const where = `${places.store.address("")}${places.mirror ? " or the mirror" : ""}`;
  throw new Failure("not_found", `--with-text needs raw files that are not in ${where} (${missing.length})`, {
    details: missing.slice(0, MISSING_SHOWN),
    hint: "Obtain them under their own terms and name their folder with --mirror, or name the store that built the release with --store.",
  });
}

async function inStore(file: RawFile, source: string, store: Store): Promise<RawReader | undefined> {
  const personal = keys.home(source) + keys.raw(file.sha256);
  const key = (await store.size(personal)) === undefined ? keys.raw(file.sha256) : personal;
  if ((await store.size(key)) === undefined) return undefined;
  if (matches(file, await measure(store.read(key)))) return (range) => store.read(key, range);
  throw new Failure("checksum_mismatch", `${store.address(key)} is not the file that its name says`, {
    hint: `Give a good copy of ${file.name} with --mirror.`,
  });
}
