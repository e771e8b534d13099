// A log's readings that may be learned from, whether or not they may be released. They never leave memory.
import type { HumanObservation } from "../../schemas/human-rows.ts";
import { LOG_KIND, noCounts, type PlacedEvent, personKey, retainedFrom } from "../../schemas/personal.ts";
import type { SourceEntry } from "../../schemas/release.ts";
import { compareText } from "../digest.ts";
import { Failure } from "../errors.ts";
import type { Store } from "../io/store/store.ts";
import { entityFinder } from "../labels/people/entities.ts";
import { readingsOf } from "../labels/people/readings.ts";
import { asksForDeletion } from "../labels/people/requests.ts";
import { observationOf } from "../labels/people/rows.ts";
import { sift } from "../labels/people/sift.ts";
import type { World } from "../readers/rules/simulation.ts";
import { eventIn, lineOf } from "../sources/reader-events/lines.ts";
import { standingJoiner } from "../sources/reader-events/shares.ts";
import { findCopy } from "./copies.ts";
import { pseudonymsOf } from "./pseudonyms.ts";
import { eachEvent, findTerms, standingRequests } from "./standing.ts";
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
  // What people have asked since the release was built, and the source's terms since, hold for it too.
  const latest = (await findTerms(store, source_id)) ?? { consent, retained_from: 0 };
  const terms = {
    consent: { may_train: Boolean(consent.may_train && latest.consent.may_train) },
    retained_from: Math.max(retainedFrom(source), latest.retained_from),
  };
  const read = source.files.map(({ sha256 = "" }) => sha256);
  const withStanding = standingJoiner(await standingRequests(store, source_id, read, false));
  const sifter = { terms, find: entityFinder(world.novels), counts: noCounts(), refuse: () => undefined };
  const people = await peopleIn(store, source, maxEvents);
  for (const user_id of [...people.keys()].sort(compareText)) {
    const events = withStanding((people.get(user_id) ?? []).map((line): PlacedEvent => eventIn(line, 0)));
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
          ? "A later file has taken its place. Build again, and train on that release."
          : "Name the store that built the release. A source that was forgotten is gone.",
      });
    const pseudonymOf = await pseudonymsOf(store, copy.secret);
    await eachEvent(store, id, copy, (event, line) => {
      const pseudonym = spelled.get(personKey(event.user)) ?? pseudonymOf(event.user);
      if (pseudonym >= ceiling || graveOf(event.user)) return;
      spelled.set(personKey(event.user), pseudonym);
      const text = lineOf(event, line).slice(0, -1);
      if (!people.get(pseudonym)?.push(text)) people.set(pseudonym, [text]);
      if (++held <= maxEvents || people.size < 4) return;
      const names = [...people.keys()].sort(compareText);
      for (const dropped of names.slice(Math.ceil(0.75 * names.length)).reverse()) {
        held -= people.get(dropped)?.length ?? 0;
        people.delete(dropped);
        ceiling = dropped;
      }
    });
  }
  return people;
}
