// Erases forgotten people, and events past their retention, from a source's copies and from all that was made of them.
// It can be killed anywhere: a copy's record changes last, so the next call does again what is left.
import { LOG_KIND } from "../../schemas/personal.ts";
import { CACHE_PREFIXES, keys } from "../io/store/layout.ts";
import { inParallel, removeAll } from "../io/store/objects.ts";
import type { Store } from "../io/store/store.ts";
import { userAt } from "../sources/reader-events/lines.ts";
import { type Copy, copiesOf, dropCopy, saveCopy, storedFile } from "./copies.ts";
import { saveRoster, versionsRead } from "./history.ts";
import { unfitness, withRecords } from "./records.ts";
import { type Erased, rewrite } from "./rewrite.ts";
import { recordSeer, Sightings, tracesOf } from "./sightings.ts";
import { requestsIn } from "./standing.ts";
import { entomb, joinTraces, openGraveyard, type Traces } from "./tombstones.ts";

/** Copies are put in place together, so that a tombstone is written once for many. Until then both versions take room. */
const BYTES_AT_ONCE = 1 << 30;

export type Cleansed = Erased & {
  /** Copies that could not be taken apart, and so were removed whole. */
  removed: { sha256: string; file: string; reason: string }[];
};

export function nothingErased(): Cleansed {
  return { records_erased: 0, events_expired: 0, unreadable_erased: 0, removed: [] };
}

/** `expiry` gives the time before which a log's events go too. */
export async function cleanse(
  store: Store,
  source: string,
  expiry: (copy: Copy) => number = () => 0,
): Promise<Cleansed> {
  const [done, graveyard, copies] = [
    nothingErased(),
    await openGraveyard(store, source),
    await copiesOf(store, source),
  ];
  const tombstones = graveyard.tombstones.size;
  for (const copy of copies) {
    const requests = copy.requests?.filter((line) => !graveyard.graveOf(userAt(line, 0)));
    if (requests?.length === copy.requests?.length) continue;
    await removeAll(store, keys.requests(source));
    await saveCopy(store, source, Object.assign(copy, { requests }));
  }
  const due = copies.flatMap((copy) => {
    const before = Math.max(copy.erased_before, copy.kind === LOG_KIND ? expiry(copy) : 0);
    const isClean = (copy.format ? copy.tombstones : 0) === tombstones && copy.erased_before === before;
    return copy.stored && !isClean ? [{ copy, stored: copy.stored, before, graveyard }] : [];
  });
  if (due.length === 0) return done;
  const versionsOf = await versionsRead(store, source, copies);

  const [ready, found] = [[] as Copy[], new Map<string, Traces[]>()];
  let [bytes, changed] = [0, false];
  async function putInPlace(): Promise<void> {
    if (changed) await removeDerived(store, source);
    await inParallel([...found], ([grave, traces]) => entomb(store, source, grave, joinTraces(traces)));
    await inParallel(ready.splice(0), (copy) => saveCopy(store, source, copy));
    await removeUnrecorded(store, source);
    found.clear();
    [bytes, changed] = [0, false];
  }

  for (const job of due) {
    const { copy, before } = job;
    const made = await rewrite(store, source, job).catch(unfitness);
    if (typeof made === "string") {
      await removeDerived(store, source);
      await dropCopy(store, source, copy);
      done.removed.push({ sha256: copy.sha256, file: copy.name, reason: made });
      continue;
    }
    for (const name of ["records_erased", "events_expired", "unreadable_erased"] as const)
      done[name] += made[name];
    const versions = versionsOf(copy);
    await saveRoster(store, source, copy, versions, made.expired);
    for (const [user, seen] of made.forgotten) {
      const [grave = "", traces] = [
        graveyard.graveOf(user),
        tracesOf(graveyard.namesOf(user), seen, [...versions, job.stored.sha256]),
      ];
      if (!found.get(grave)?.push(traces)) found.set(grave, [traces]);
    }
    ready.push({ ...copy, stored: made.stored, format: 2, tombstones, erased_before: before });
    changed ||= made.stored !== job.stored;
    bytes += made.stored.bytes;
    if (bytes > BYTES_AT_ONCE) await putInPlace();
  }
  await putInPlace();
  return done;
}

/** Removes the copies of a log's files that later ones have taken the place of. */
export async function removeReplaced(
  store: Store,
  source: string,
  isReplaced: (copy: Copy) => boolean,
): Promise<number> {
  const copies = await copiesOf(store, source);
  const replaced = copies.filter((copy) => copy.kind === LOG_KIND && copy.stored && isReplaced(copy));
  if (replaced.length === 0) return 0;
  const versionsOf = await versionsRead(store, source, copies);
  for (const copy of replaced) {
    const [versions, people] = [versionsOf(copy), new Sightings()];
    if (copy.stored && versions.length > 0) {
      await withRecords(store, source, storedFile(copy, copy.stored), async (records) => {
        const see = recordSeer(copy);
        for await (const batch of records)
          for (const { user, fields } of batch) if (user && fields) people.note(user, see(fields));
      }).catch(unfitness);
    }
    await saveRoster(store, source, copy, versions, people);
    await saveCopy(store, source, {
      ...copy,
      stored: null,
      replaced: true,
      requests: await requestsIn(store, source, copy),
    });
  }
  await removeUnrecorded(store, source);
  return replaced.length;
}

export async function removeDerived(store: Store, source: string): Promise<void> {
  for (const prefix of [...CACHE_PREFIXES, keys.quarantines])
    await removeAll(store, keys.home(source) + prefix);
  await removeAll(store, keys.answers(source));
  await removeAll(store, keys.requests(source));
}

/** Copies that have been written again, and whatever a killed command left. */
export async function removeUnrecorded(store: Store, source: string): Promise<void> {
  const current = new Set((await copiesOf(store, source)).map(({ stored }) => stored?.key));
  await removeAll(store, keys.copies(source), (key) => current.has(key));
  await removeAll(store, keys.home(source) + keys.scratch);
}
