// Which of people's own words may be sent to a language model.
import { noCounts, type PlacedEvent } from "../../../schemas/personal.ts";
import type { FindEntity } from "./entities.ts";
import { asksForDeletion } from "./requests.ts";
import { sift, type Terms, type UsableEvent } from "./sift.ts";

/** Only if they may both be learned from and be shown to others. */
export function maySendWords({ may_train, may_release, may_release_text }: UsableEvent): boolean {
  return Boolean(may_train && may_release && may_release_text);
}

/** Of one person's events, with their pauses and deletions obeyed. */
export function sendableEvents(events: PlacedEvent[], terms: Terms, find: FindEntity): UsableEvent[] {
  if (asksForDeletion(events)) return [];
  return sift(events, { terms, find, counts: noCounts(), refuse: () => undefined }).filter(maySendWords);
}
