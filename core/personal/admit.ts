// The operator's part of a build for a personal source: its files go into its own folder, without those forgotten.
import type { UsedSource } from "../../schemas/manifest.ts";
import { retainedFrom } from "../../schemas/personal.ts";
import type { RequestedFile } from "../../schemas/request.ts";
import { digestOf } from "../digest.ts";
import { Failure } from "../errors.ts";
import { keys } from "../io/store/layout.ts";
import { listAll } from "../io/store/objects.ts";
import { putRaw } from "../io/store/raw.ts";
import type { Chunks, Store } from "../io/store/store.ts";
import { placesOf } from "../sources/reader-events/columns.ts";
import { type Copy, copiesOf, findCopy, personalSources, saveCopy } from "./copies.ts";
import { versionsRead } from "./history.ts";
import { NEW_SOURCE_HINT } from "./renamed.ts";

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
  await saveCopy(store, source.id, {
    ...held,
    ...described,
    requests: undefined,
    tombstones: isSame ? held.tombstones : 0,
  });
}

/**
 * Tombstones and released rows know a person by one id, in one source. What it gives refuses a file whose people would
 * get other ids, or which comes from a source that someone has been erased from.
 */
export async function identityGuard(
  store: Store,
  source: string,
): Promise<(file: RequestedFile) => Promise<void>> {
  const copies = await copiesOf(store, source);
  const withTombstones: string[] = [];
  for (const id of await personalSources(store))
    if ((await listAll(store, keys.tombstones(id))).length > 0) withTombstones.push(id);
  const idsOf = ({ settings }: Pick<Copy, "settings">): string => placesOf("user_id", settings.columns)[0];
  const [digests, usualIds] = [new Set(copies.map(({ sha256 }) => sha256)), new Set(copies.map(idsOf))];

  return async (file) => {
    const mayDiffer = usualIds.size > 1 || !usualIds.has(idsOf(file));
    const earlier = mayDiffer
      ? copies.filter(
          (copy) => (copy.name === file.name || copy.sha256 === file.sha256) && idsOf(copy) !== idsOf(file),
        )
      : [];
    const versionsOf = earlier.length > 0 ? await versionsRead(store, source, copies) : undefined;
    if (earlier.some((copy) => versionsOf?.(copy).length))
      throw new Failure(
        "refused_by_policy",
        "a release has read it with another `columns.user_id`, and nobody could be erased across the two",
        { hint: NEW_SOURCE_HINT },
      );
    for (const other of digests.has(file.sha256) ? [] : withTombstones) {
      if (other !== source && (await findCopy(store, other, file.sha256)))
        throw new Failure(
          "refused_by_policy",
          `it is a file of the source ${other} too, whose forgotten people would be released here`,
          { hint: NEW_SOURCE_HINT },
        );
    }
  };
}
