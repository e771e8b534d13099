// Cuts one person's events into readings and turns. No event is put into a turn before the one in which it happened.
import { type ExplicitFeedback, Tag } from "../../../schemas/feedback.ts";
import { MAX_TURNS } from "../../../schemas/manifest.ts";
import { AXES, type ChapterFacts, type LibraryNovel } from "../../../schemas/novels.ts";
import type { UsableEvent } from "./sift.ts";

/** A stay in one chapter, until the person turns to another. */
export type Visit = {
  chapter: ChapterFacts;
  events: UsableEvent[];
  /** Over every open that was closed. */
  dwellMs: number | null;
  opened?: UsableEvent;
};

export type Reading = { novel: LibraryNovel; visits: Visit[] };

/** In the order that they began. A reading is one novel with one agent; one of MAX_TURNS goes on as another. */
export function readingsOf(events: UsableEvent[]): Reading[] {
  const readings: Reading[] = [];
  const current = new Map<string, Reading>();
  /** By reading and chapter. A second tab may be closed after its turn. */
  const unclosed = new Map<string, Visit>();
  const waiting: UsableEvent[] = [];
  const visitNow = (event: UsableEvent): Visit | undefined => current.get(keyOf(event))?.visits.at(-1);

  const last: { key: string; event?: UsableEvent } = { key: "" };
  for (const event of inOrder(events, visitNow)) {
    // A choice between passages is no stay in a chapter.
    if (event.type === "prefer") continue;
    if (!event.about) {
      waiting.push(event);
      continue;
    }
    const { novel, chapter } = event.about;
    // Joining the key's parts would take most of the time here.
    if (!last.event || !inOneReading(last.event, event)) last.key = keyOf(event);
    last.event = event;
    const { key } = last;
    let reading = current.get(key);
    let visit = reading?.visits.at(-1);
    if (visit?.chapter !== chapter) {
      if (visit?.opened) unclosed.set(key + visit.chapter.chapter_id, visit);
      if (event.type === "close" && visit) {
        close(unclosed.get(key + chapter.chapter_id), event);
        continue;
      }
      if (!reading || reading.visits.length === MAX_TURNS) {
        reading = { novel, visits: [] };
        current.set(key, reading);
        readings.push(reading);
      }
      visit = { chapter, events: waiting.splice(0), dwellMs: null };
      reading.visits.push(visit);
    }
    visit.events.push(event);
    if (event.type === "open") visit.opened = event;
    if (event.type === "close") close(visit, event);
  }
  return readings;
}

function inOneReading(a: UsableEvent, b: UsableEvent): boolean {
  return (
    a.about?.novel === b.about?.novel && a.agent === b.agent && a.details?.reading === b.details?.reading
  );
}

function keyOf({ about, agent, details }: UsableEvent): string {
  const novel = about?.novel.novel_id ?? "";
  return agent === "" && !details?.reading ? novel : `${novel}\t${agent}\t${details?.reading ?? ""}`;
}

function close(visit: Visit | undefined, event: UsableEvent): void {
  const opened = visit?.opened;
  if (!visit || !opened || opened.spell !== event.spell) return;
  if (opened.session !== event.session && opened.session !== "" && event.session !== "") return;
  visit.dwellMs = (visit.dwellMs ?? 0) + event.time - opened.time;
  visit.opened = undefined;
  if (visit.events.at(-1) !== event) visit.events.push(event);
}

/** Of events at one instant: those of the chapter in hand, then each other chapter's from its open to its close. */
function* inOrder(
  events: UsableEvent[],
  visitNow: (event: UsableEvent) => Visit | undefined,
): Generator<UsableEvent> {
  function rank(event: UsableEvent): number {
    if (!event.about) return -1;
    const visit = visitNow(event);
    const inHand = visit?.chapter === event.about.chapter;
    const edge = event.type === "open" ? 0 : event.type === "close" ? 2 : 1;
    return inHand ? (visit.opened ? 2 - edge : edge) : 3 * event.about.chapter.index + edge;
  }
  for (let start = 0, end = 1; start < events.length; start = end++) {
    while (events[end]?.time === events[start].time) end++;
    if (end === start + 1) yield events[start];
    else yield* events.slice(start, end).sort((a, b) => rank(a) - rank(b));
  }
}

const plain = (text = ""): string =>
  text
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, "_");

export function tagIn({ details }: UsableEvent): Tag | undefined {
  return Tag.options.find((tag) => tag === plain(details?.content));
}

/** From content such as "more tension". */
export function statementIn({
  details,
}: UsableEvent): ExplicitFeedback["stated_preferences"][number] | undefined {
  const [, direction, name] = /^(more|less)_(.*)$/.exec(plain(details?.content)) ?? [];
  const axis = AXES.find((axis) => axis === name);
  return axis && { axis, direction: direction === "more" ? "more" : "less" };
}

/** Whether an observation has a place for what the event says. */
export function hasColumn(event: UsableEvent): boolean {
  if (event.type === "tag") return tagIn(event) !== undefined;
  if (event.type === "state_preference") return statementIn(event) !== undefined;
  return event.type !== "edit" && event.type !== "reject" && event.type !== "prefer";
}
