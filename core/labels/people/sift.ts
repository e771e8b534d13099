// Puts one person's events in order, and keeps those that may be used at all.
import { type Consent, LogCounts, type PlacedEvent } from "../../../schemas/personal.ts";
import { compareText } from "../../digest.ts";
import { total } from "../../math/numbers.ts";
import type { Entity } from "./entities.ts";

export type Terms = { consent: Consent; retained_from: number };

/** Its permissions are settled. `spell` changes with each pause, so that no dwell is measured across one. */
export type UsableEvent = PlacedEvent & { about?: Entity; spell: number };

export type Sifter = {
  terms: Terms;
  find(id: string): Entity | string;
  counts: LogCounts;
  refuse(event: PlacedEvent, reason: string): void;
};

/** At one instant, a pause outranks a resume, and both come before all else. */
const RANKS: Record<string, number | undefined> = { resume: -2, pause: -1 };

function byTime(a: PlacedEvent, b: PlacedEvent): number {
  return a.time - b.time || (RANKS[a.type] ?? 0) - (RANKS[b.type] ?? 0) || compareText(a.body, b.body);
}

export function noCounts(): LogCounts {
  return Object.fromEntries(Object.keys(LogCounts.shape).map((name) => [name, 0])) as LogCounts;
}

export function asksForDeletion(events: PlacedEvent[]): boolean {
  return events.some(({ type }) => type === "delete");
}

/** It sorts and changes `events`. */
export function sift(events: PlacedEvent[], { terms, find, counts, refuse }: Sifter): UsableEvent[] {
  const { consent, retained_from } = terms;
  const usable: UsableEvent[] = [];
  let [paused, spell] = [false, 0];
  let last: PlacedEvent | undefined;
  for (const event of events.sort(byTime)) {
    const repeated = last?.time === event.time && last.body === event.body;
    last = event;
    if (repeated) counts.events_repeated++;
    else if (event.type === "pause" || event.type === "resume") {
      paused = event.type === "pause";
      spell += Number(paused);
    } else if (event.time < retained_from) counts.events_expired++;
    else if (paused) counts.events_paused++;
    else {
      const about = event.entity === "" ? undefined : find(event.entity);
      if (typeof about === "string") {
        refuse(event, about);
        continue;
      }
      event.may_train ??= consent.may_train;
      event.may_release ??= consent.may_release;
      event.may_release_text ??= consent.may_release_text;
      const kept = event as UsableEvent;
      [kept.about, kept.spell] = [about, spell];
      usable.push(kept);
    }
  }
  return usable;
}

/** A person's mean rating of each novel, from their last rating of each chapter that may be learned from. */
export function novelRatings(events: UsableEvent[]): Map<string, number> {
  const novels = new Map<string, Map<number, number>>();
  for (const { type, may_train, about, value = 0 } of events) {
    if (type !== "rating" || !may_train || !about) continue;
    const { novel_id, index } = about.chapter;
    novels.set(novel_id, (novels.get(novel_id) ?? new Map()).set(index, value));
  }
  return new Map([...novels].map(([novel, stars]) => [novel, total(stars.values()) / stars.size]));
}
