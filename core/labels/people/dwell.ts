// How long a person stayed in a chapter. Where the log cannot tell, it is null.
import type { UsableEvent } from "./sift.ts";

const MINUTE = 60_000;
/** A longer stay is a tab that was left open. */
const MAX_STAY_MS = 240 * MINUTE;
/** After a longer silence, an open in another session is a return, and the stay before it was never closed. */
const MAX_RELOAD_GAP_MS = 30 * MINUTE;

/** The sum of a turn's stays, each from its first open to its close. A reload does not start the clock again. */
export function dwellMsOf(events: UsableEvent[]): number | null {
  let [total, lastTime, reopened] = [0, 0, 0];
  let [opened, closed]: (UsableEvent | undefined)[] = [];
  let sessions: string[] = [];
  const isOurs = ({ session }: UsableEvent): boolean =>
    session === "" || sessions.includes("") || sessions.includes(session);
  for (const event of events) {
    if (event.type === "open" && !opened) [opened, sessions, reopened] = [event, [event.session], 0];
    else if (event.type === "open") {
      if (!isOurs(event) && event.time - lastTime > MAX_RELOAD_GAP_MS) return null;
      if (!sessions.includes(event.session)) sessions.push(event.session);
      reopened++;
    } else if (event.type === "close" && isOurs(event)) {
      // A reload's close may arrive after its open, and then the stay goes on to the next close.
      const start: UsableEvent | undefined = opened ?? (reopened-- > 0 ? closed : undefined);
      if (!start) continue;
      const stay: number = event.time - start.time;
      if (start.spell !== event.spell || start.grain > 1 || event.grain > 1 || stay > MAX_STAY_MS)
        return null;
      [total, opened, closed] = [total + stay, undefined, event];
    }
    lastTime = event.time;
  }
  return opened || total === 0 ? null : total;
}
