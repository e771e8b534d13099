import type { Output } from "../../../schemas/common.ts";
import { isRequest, type PlacedEvent, personKey } from "../../../schemas/personal.ts";
import type { CheckedStore } from "../../io/store/checked.ts";
import { collect, inParallel } from "../../io/store/objects.ts";
import { eventIn, userAt } from "./lines.ts";

/** A line of a log's merged result. A file in a zip has the zip's name, a slash and its own. */
export type LogFile = { name: string; sha256: string };

/** The events of one part that fell to one share. `file` is a position among the LogFiles. */
export type Slice = { key: string; start: number; end: number; sha256: string; file: number };

const SLICES_AT_ONCE = 8;
/** More than any string can have. */
const SLICE_LENGTH = 2 ** 32;

/**
 * For each person of a share, what gives their events. Until then those are held as text, which is far smaller.
 * A person goes by their id as the log spells it, and by the lower case if it has both.
 */
export async function readShare(
  store: CheckedStore,
  share: Output,
  requests?: Output,
): Promise<Map<string, () => PlacedEvent[]>> {
  const withStanding = standingJoiner(requests ? (await collect(store.read(requests.key))).toString() : "");
  const slices: Slice[] = JSON.parse((await collect(store.read(share.key))).toString());
  store.expect(slices);
  const texts = await inParallel(
    slices,
    async (slice) => (await collect(store.read(slice.key, slice))).toString(),
    SLICES_AT_ONCE,
  );
  // For each event: its slice and its start, as one number.
  const places = new Map<string, number[]>();
  const spelled = new Map<string, string>();
  for (const [slice, text] of texts.entries()) {
    for (let start = 0, end = 0; start < text.length; start = end + 1) {
      end = text.indexOf("\n", start);
      const written = userAt(text, start);
      const user = personKey(written);
      if (written !== user && !places.has(user)) spelled.set(user, written);
      else if (spelled.size > 0 && spelled.get(user) !== written) spelled.delete(user);
      const place = slice * SLICE_LENGTH + start;
      if (!places.get(user)?.push(place)) places.set(user, [place]);
    }
  }
  function eventsAt(own: number[]): PlacedEvent[] {
    const events: PlacedEvent[] = [];
    for (const place of own) {
      const [slice, start] = [Math.floor(place / SLICE_LENGTH), place % SLICE_LENGTH];
      const line = texts[slice].slice(start, texts[slice].indexOf("\n", start));
      events.push(eventIn(line, slices[slice].file, events.at(-1)));
    }
    return withStanding(events);
  }
  return new Map([...places].map(([user, own]) => [spelled.get(user) ?? user, () => eventsAt(own)]));
}

/**
 * `text` is the requests in files that are no longer read. What it gives adds a person's own to their events. A pause
 * of unknown time gives way to one in the files that are read, so that it can be corrected.
 */
export function standingJoiner(text: string): (events: PlacedEvent[]) => PlacedEvent[] {
  const standing = new Map<string, PlacedEvent[]>();
  for (const line of text.split("\n").filter(Boolean)) {
    const request = eventIn(line, 0);
    if (!standing.get(personKey(request.user))?.push(request))
      standing.set(personKey(request.user), [request]);
  }
  return (events) => {
    const own = standing.size > 0 && standing.get(personKey(events[0]?.user ?? ""));
    if (!own) return events;
    const said = events.filter(({ type }) => isRequest(type));
    const isRestated = (request: PlacedEvent): boolean =>
      said.some(
        ({ type, body }) =>
          body === request.body || (type === "pause" && request.type === type && request.time === 0),
      );
    return [...events, ...own.filter((request) => !isRestated(request))];
  };
}
