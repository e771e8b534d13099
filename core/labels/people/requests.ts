// What a person has asked of their own events. Where a time is not exact, each request reaches as far as it might.
import { Permission, type PlacedEvent } from "../../../schemas/personal.ts";

export function asksForDeletion(events: PlacedEvent[]): boolean {
  return events.some(({ type }) => type === "delete");
}

/** From `from` up to, but not including, `to`. */
export type Pause = { from: number; to: number };

/** `events` are in order. A resume counts only if it is certainly later than the pause. */
export function pausesIn(events: PlacedEvent[]): Pause[] {
  const pauses: Pause[] = [];
  let [isPaused, latest] = [false, 0];
  for (const { type, time, grain } of events) {
    if (type === "pause") {
      if (!isPaused) pauses.push({ from: time, to: Number.POSITIVE_INFINITY });
      [isPaused, latest] = [true, Math.max(latest, time + grain - 1)];
    } else if (type === "resume" && isPaused && time > latest) {
      pauses[pauses.length - 1].to = time + grain - 1;
      isPaused = false;
    }
  }
  return pauses;
}

/** An event that was sent twice may say two things. A no in either copy holds for both, and then a yes. */
export function reconcilePermissions(events: PlacedEvent[]): void {
  for (let start = 0, end = 1; start < events.length; start = end++) {
    while (events[end]?.time === events[start].time) end++;
    if (end === start + 1) continue;
    const together = events.slice(start, end);
    for (const name of Permission.options) {
      const refused = new Set(together.filter((event) => event[name] === false).map(subjectOf));
      const granted = new Set(together.filter((event) => event[name]).map(({ body }) => body));
      if (refused.size + granted.size === 0) continue;
      for (const event of together) {
        if (refused.has(subjectOf(event))) event[name] = false;
        else if (granted.has(event.body)) event[name] = true;
      }
    }
  }
}

/** A copy may differ in its session or its agent, as when a client and a server both log it. */
function subjectOf({ type, entity }: PlacedEvent): string {
  return `${type}\t${entity}`;
}
