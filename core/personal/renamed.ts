// Tombstones belong to one source. Under a new id, its log would bring back everyone who was forgotten.
import { Failure } from "../errors.ts";
import type { Store } from "../io/store/store.ts";
import { releasesOfSource } from "../release/of-source.ts";
import { removeUnrecorded } from "./cleanse.ts";
import { copiesOf, dropCopy, findCopy, personalSources, storedFile } from "./copies.ts";
import { unfitness, withRecords } from "./records.ts";
import { type Graveyard, openGraveyard } from "./tombstones.ts";

export const NEW_SOURCE_HINT =
  "Keep the source's `id`. Or remove those who have left from the log itself, `forget --everyone` in the old source, and use a new `id`.";

export type FormerSource = { id: string; graveyard: Graveyard };

/** Sources that a data set has read and no longer names, whose files are still stored, and that someone has left. */
export async function formerSources(store: Store, dataset: string, named: string[]): Promise<FormerSource[]> {
  const former: FormerSource[] = [];
  for (const id of await personalSources(store)) {
    if (named.includes(id)) continue;
    const graveyard = await openGraveyard(store, id);
    if (graveyard.tombstones.size === 0 || !(await copiesOf(store, id)).some(({ stored }) => stored))
      continue;
    if ((await releasesOfSource(store, id)).some((release) => release.dataset === dataset))
      former.push({ id, graveyard });
  }
  return former;
}

/** Refuses a stored file that holds someone who was forgotten in a former source, and removes its copy. */
export async function assertNobodyReturns(
  store: Store,
  source: string,
  sha256: string,
  former: FormerSource[],
): Promise<void> {
  const copy = former.length > 0 ? await findCopy(store, source, sha256) : undefined;
  if (!copy?.stored) return;
  const left = await withRecords(store, source, storedFile(copy, copy.stored), async (records) => {
    for await (const batch of records) {
      const found = former.find(({ graveyard }) => batch.some(({ user }) => user && graveyard.graveOf(user)));
      if (found) return found;
    }
  }).catch((error: unknown) => void unfitness(error));
  if (!left) return;
  await dropCopy(store, source, copy);
  await removeUnrecorded(store, source);
  throw new Failure(
    "refused_by_policy",
    `it has the id of someone who was forgotten in the source ${left.id}, which this data set read before`,
    { hint: `${NEW_SOURCE_HINT} If they are other people, keep both sources in the manifest.` },
  );
}
