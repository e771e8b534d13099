// All that a source's copies hold on one person.
import { personKey } from "../../schemas/personal.ts";
import type { Fields } from "../io/formats/fields.ts";
import type { Store } from "../io/store/store.ts";
import { eventIn } from "../sources/reader-events/lines.ts";
import { copiesOf, storedFile } from "./copies.ts";
import { versionsRead, withRosters } from "./history.ts";
import { unfitness, userNamed, withRecords } from "./records.ts";
import { recordSeer, Sightings, tracesOf } from "./sightings.ts";
import { joinTraces, noTraces, openGraveyard, type Traces } from "./tombstones.ts";

export type Held = {
  user: string;
  traces: Traces;
  /** The pseudonym under which their tombstone is, or would be. */
  grave: string;
  forgotten_at: string | null;
  records: { file: string; line: number; record: Fields }[];
};

/** With `anyWillDo`, it stops at the first sign of them, and a copy that cannot be read shows none. */
export async function heldOn(store: Store, source: string, typed: string, anyWillDo = false): Promise<Held> {
  const [copies, { tombstones, namesOf, graveOf }] = [
    await copiesOf(store, source),
    await openGraveyard(store, source),
  ];
  const user = userNamed(typed, copies);
  const [grave, key, records] = [graveOf(user), personKey(user), [] as Held["records"]];
  const tombstone = tombstones.get(grave ?? "");
  const versionsOf = await versionsRead(store, source, copies);
  const traces: Traces[] = tombstone ? [tombstone] : [];
  for (const copy of copies) {
    for (const line of copy.stored ? [] : (copy.requests ?? [])) {
      const { user, type, time, entity } = eventIn(line.slice(0, -1), 0);
      const record = { user_id: user, event_type: type, timestamp: time, entity_id: entity };
      if (personKey(user) === key) records.push({ file: copy.name, line: 0, record });
    }
    if (!copy.stored || (anyWillDo && traces.length > 0)) continue;
    const found = new Sightings();
    await withRecords(store, source, storedFile(copy, copy.stored), async (batches) => {
      const see = recordSeer(copy);
      for await (const batch of batches) {
        for (const { line, user, fields } of batch) {
          if (user === undefined || !fields || personKey(user) !== key) continue;
          records.push({ file: copy.name, line, record: fields });
          found.note(user, see(fields));
        }
      }
    }).catch((error: unknown) => (anyWillDo ? unfitness(error) : Promise.reject(error)));
    for (const [spelled, seen] of found) traces.push(tracesOf(namesOf(spelled), seen, versionsOf(copy)));
  }
  const [all] = await withRosters(store, source, [joinTraces([...traces, noTraces(namesOf(user))])]);
  return {
    user,
    traces: all,
    grave: grave ?? namesOf(key).pseudonyms[0],
    forgotten_at: tombstone?.forgotten_at ?? null,
    records,
  };
}
