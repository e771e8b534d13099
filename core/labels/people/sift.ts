// Puts one person's events in order, and keeps those that may be used at all.
import { isWritten } from "../../../schemas/human-rows.ts";
import { type Consent, isRequest, type LogCounts, type PlacedEvent } from "../../../schemas/personal.ts";
import { compareText } from "../../digest.ts";
import { total } from "../../math/numbers.ts";
import { type Entity, type FindEntity, LEFT_OUT } from "./entities.ts";
import { pausesIn, reconcilePermissions } from "./requests.ts";
import { withPassages } from "./written.ts";

export type Terms = { consent: Consent; retained_from: number };

/** Its permissions are settled. `spell` changes with each pause, so that no dwell is measured across one. */
export type UsableEvent = PlacedEvent & { about?: Entity; spell: number };

export type Sifter = {
  terms: Terms;
  find: FindEntity;
  counts: LogCounts;
  refuse(event: PlacedEvent, reason: string): void;
};

/** At one instant, a pause outranks a resume, and both come before all else. */
const RANKS: Record<string, number | undefined> = { resume: -2, pause: -1 };

function byTime(a: PlacedEvent, b: PlacedEvent): number {
  return a.time - b.time || (RANKS[a.type] ?? 0) - (RANKS[b.type] ?? 0) || compareText(a.body, b.body);
}

/** It sorts and changes `events`. */
export function sift(events: PlacedEvent[], { terms, find, counts, refuse }: Sifter): UsableEvent[] {
  const { consent, retained_from } = terms;
  reconcilePermissions(events.sort(byTime));
  const [pauses, aboutOf, isDeleted] = [
    pausesIn(events),
    withPassages(events, find),
    deletedWords(events, find),
  ];
  const usable: UsableEvent[] = [];
  let spell = 0;
  let last: PlacedEvent | undefined;
  for (const event of events) {
    const repeated = last?.time === event.time && last.body === event.body;
    last = event;
    while (pauses[spell]?.to <= event.time) spell++;
    if (repeated) counts.events_repeated++;
    else if (isRequest(event.type)) continue;
    else if (event.time < retained_from) counts.events_expired++;
    else if (pauses[spell]?.from < event.time + event.grain) counts.events_paused++;
    else {
      const about = event.entity === "" ? undefined : aboutOf(event);
      if (about === LEFT_OUT) counts.events_excluded++;
      else if (typeof about === "string") refuse(event, about);
      else if (isDeleted(event, about)) counts.events_deleted++;
      else {
        event.may_train ??= consent.may_train;
        event.may_release ??= consent.may_release;
        event.may_release_text ??= consent.may_release_text;
        const kept = event as UsableEvent;
        [kept.about, kept.spell] = [about, spell];
        usable.push(kept);
      }
    }
  }
  return usable;
}

/** A `delete_comments` that names no chapter may mean any comment before it, and so takes them all. */
function deletedWords(
  events: PlacedEvent[],
  find: Sifter["find"],
): (event: PlacedEvent, about?: Entity) => boolean {
  const until = new Map<string | undefined, number>();
  for (const { type, entity, time, grain } of events) {
    if (type !== "delete_comments") continue;
    const about = find(entity);
    const id = typeof about === "string" ? undefined : about.chapter.chapter_id;
    until.set(id, Math.max(until.get(id) ?? 0, time + grain));
  }
  return ({ type, time }, about) =>
    (type === "comment" || type === "edit") &&
    time < Math.max(until.get(undefined) ?? 0, until.get(about?.chapter.chapter_id) ?? 0);
}

/** A person's mean rating of each novel, from their last rating of each chapter that may be learned from. */
export function novelRatings(events: UsableEvent[]): Map<string, number> {
  const novels = new Map<string, Map<number, number>>();
  for (const { type, may_train, about, value = 0 } of events) {
    if (type !== "rating" || !may_train || !about || isWritten(about.chapter.chapter_id)) continue;
    const { novel_id, index } = about.chapter;
    novels.set(novel_id, (novels.get(novel_id) ?? new Map()).set(index, value));
  }
  return new Map([...novels].map(([novel, stars]) => [novel, total(stars.values()) / stars.size]));
}
