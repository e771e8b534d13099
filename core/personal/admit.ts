// The operator's part of a build for a personal source: its files go into its own folder, without those forgotten.
import type { UsedSource } from "../../schemas/manifest.ts";
import { retainedFrom } from "../../schemas/personal.ts";
import type { RequestedFile } from "../../schemas/request.ts";
import { digestOf } from "../digest.ts";
import { Failure } from "../errors.ts";
import { keys } from "../io/store/layout.ts";
import { putRaw } from "../io/store/raw.ts";
import type { Chunks, Store } from "../io/store/store.ts";
import { type Copy, findCopy, saveCopy } from "./copies.ts";

/** The copy that the store has of a file, if it still serves. */
export async function usableCopy(
  store: Store,
  source: UsedSource,
  file: RequestedFile,
): Promise<Copy | undefined> {
  const copy = await findCopy(store, source.id, file.sha256);
  if (copy && !copy.stored && !copy.replaced) {
    throw new Failure("refused_by_policy", "its source was forgotten, so this file is not taken again", {
      hint: "Remove the source from the manifest. Under a new agreement, give it a new id.",
    });
  }
  if (!copy?.stored || (await store.size(copy.stored.key)) !== copy.stored.bytes) return;
  if (copy.stored.sha256 === copy.sha256) return copy;
  // It was rewritten as the settings then said, and without the events that were then too old.
  const same =
    digestOf(copy.settings) === digestOf(file.settings) && copy.erased_before <= retainedFrom(source);
  return same ? copy : undefined;
}

/** Stores the file if `read` is given, and notes how the manifest now describes it. */
export async function admit(
  store: Store,
  source: UsedSource,
  file: RequestedFile,
  secret: string,
  read?: () => Chunks,
): Promise<void> {
  const { name, sha256, settings } = file;
  const described = {
    name,
    kind: source.kind,
    settings,
    sha256,
    secret,
    retained_from: retainedFrom(source),
  };
  const key = keys.home(source.id) + keys.raw(sha256);
  const held = read
    ? { stored: { key, ...(await putRaw(store, file, read(), key)) }, tombstones: 0, erased_before: 0 }
    : await findCopy(store, source.id, sha256);
  if (!held) return;
  // With other settings its records may be other people's, so it is cleansed again.
  const isSame = "settings" in held && digestOf(held.settings) === digestOf(settings);
  await saveCopy(store, source.id, { ...held, ...described, tombstones: isSame ? held.tombstones : 0 });
}
