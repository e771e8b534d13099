// A log's readings that may be learned from, whether or not they may be released. They never leave memory.
import type { HumanObservation } from "../../schemas/human-rows.ts";
import { LOG_KIND, type PlacedEvent, personKey, retainedFrom } from "../../schemas/personal.ts";
import type { SourceEntry } from "../../schemas/release.ts";
import { compareText } from "../digest.ts";
import { Failure } from "../errors.ts";
import { BadRecord } from "../io/formats/faults.ts";
import type { Store } from "../io/store/store.ts";
import { entityFinder } from "../labels/people/entities.ts";
import { readingsOf } from "../labels/people/readings.ts";
import { asksForDeletion } from "../labels/people/requests.ts";
import { observationOf } from "../labels/people/rows.ts";
import { noCounts, sift } from "../labels/people/sift.ts";
import type { World } from "../readers/rules/simulation.ts";
import { recordReader } from "../sources/reader-events/columns.ts";
import { eventReader } from "../sources/reader-events/event.ts";
import { eventIn, lineOf } from "../sources/reader-events/lines.ts";
import { findCopy, storedFile } from "./copies.ts";
import { pseudonymsOf } from "./pseudonyms.ts";
import { withRecords } from "./records.ts";
import { openGraveyard } from "./tombstones.ts";

/**
 * `source` is a release's entry, and `world` that release's. If the log has more than `maxEvents`, those people are
 * taken whose pseudonyms sort first. A row's split is `splitOf(user_id)`.
 */
export async function* learnableRows(
  store: Store,
  source: SourceEntry,
  world: World,
  maxEvents = 2_000_000,
): AsyncGenerator<HumanObservation> {
  const { id: source_id, consent = {}, always_logged = [] } = source;
  const terms = { consent, retained_from: retainedFrom(source) };
  const sifter = { terms, find: entityFinder(world.novels), counts: noCounts(), refuse: () => undefined };
  const people = await peopleIn(store, source, maxEvents);
  for (const user_id of [...people.keys()].sort(compareText)) {
    const events = (people.get(user_id) ?? []).map((line): PlacedEvent => eventIn(line, 0));
    if (asksForDeletion(events)) continue;
    const person = { user_id, source_id, always_logged, showsText: () => true };
    const readings = readingsOf(sift(events, sifter).filter(({ may_train }) => may_train));
    for (const [number, reading] of readings.entries()) yield observationOf(world, person, reading, number);
  }
}

async function peopleIn(
  store: Store,
  { id, kind, files }: SourceEntry,
  maxEvents: number,
): Promise<Map<string, string[]>> {
  if (kind !== LOG_KIND) throw new Failure("bad_call", `${id} is no ${LOG_KIND} source`);
  const { graveOf } = await openGraveyard(store, id);
  const spelled = new Map<string, string>();
  const people = new Map<string, string[]>();
  let [held, ceiling] = [0, "q"];
  for (const { name, sha256 = "" } of files) {
    const copy = await findCopy(store, id, sha256);
    if (!copy?.stored)
      throw new Failure("not_found", `the store has no copy of ${id}::${name}`, {
        hint: copy?.replaced
          ? "A later file has taken its place. Train on the latest release."
          : "Name the store that built the release. A source that was forgotten is gone.",
      });
    const [eventOf, pseudonymOf] = [eventReader(copy.settings), await pseudonymsOf(store, copy.secret)];
    const recordOf = recordReader(copy.settings);
    await withRecords(store, id, storedFile(copy, copy.stored), async (records) => {
      for await (const batch of records) {
        for (const { user, fields, line } of batch) {
          if (user === undefined || !fields) continue;
          const pseudonym = spelled.get(personKey(user)) ?? pseudonymOf(user);
          if (pseudonym >= ceiling || graveOf(user)) continue;
          spelled.set(personKey(user), pseudonym);
          try {
            const event = eventOf(recordOf(fields));
            if (event.type === "other") continue;
            const text = lineOf(event, line).slice(0, -1);
            if (!people.get(pseudonym)?.push(text)) people.set(pseudonym, [text]);
            held++;
          } catch (error) {
            if (!(error instanceof BadRecord)) throw error;
          }
        }
        if (held <= maxEvents) continue;
        const names = [...people.keys()].sort(compareText);
        for (const dropped of names.slice(Math.ceil(0.75 * names.length)).reverse()) {
          held -= people.get(dropped)?.length ?? 0;
          people.delete(dropped);
          ceiling = dropped;
        }
      }
    });
  }
  return people;
}
