// Cuts one person's events into readings and turns. Opening a chapter starts a turn, and any other event belongs to
// its chapter's latest turn.
import { type ExplicitFeedback, Tag } from "../../../schemas/feedback.ts";
import { MAX_TURNS } from "../../../schemas/manifest.ts";
import { AXES, type ChapterFacts, type LibraryNovel } from "../../../schemas/novels.ts";
import type { Entity } from "./entities.ts";
import type { UsableEvent } from "./sift.ts";

/** One turn: a chapter, from when it is opened until another is. */
export type Visit = {
  chapter: ChapterFacts;
  events: UsableEvent[];
  /** For each event that came after the turn had ended, the number of the turn in which it did. */
  late: Map<UsableEvent, number> | undefined;
  isOpen: boolean;
};

export type Reading = { novel: LibraryNovel; agent: string; id: string; visits: Visit[] };

/** Two events that were sent together may be logged this far apart, in either order. */
const SLACK_MS = 10_000;

/** A chapter's latest turn in a reading. */
type Latest = { reading: Reading; visit: Visit };

/** In the order that they began. A reading is one novel with one agent; one of MAX_TURNS goes on as another. */
export function readingsOf(events: UsableEvent[]): Reading[] {
  const readings: Reading[] = [];
  /** Each is with the most recent last. */
  const [ofNovel, ofChapter] = [new Map<LibraryNovel, Reading[]>(), new Map<ChapterFacts, Latest[]>()];
  const waiting: UsableEvent[] = [];
  let newest: Visit | undefined;
  const readingOf = (event: UsableEvent): Reading | undefined =>
    event.about && ofNovel.get(event.about.novel)?.findLast((reading) => mayBeOf(event, reading));

  function begin(event: UsableEvent, { novel, chapter }: Entity): Latest {
    let reading = readingOf(event);
    if (!reading || reading.visits.length === MAX_TURNS) {
      reading = { novel, agent: reading?.agent ?? event.agent, id: reading?.id ?? idOf(event), visits: [] };
      readings.push(reading);
    }
    const visit = { chapter, events: waiting.splice(0), late: undefined, isOpen: false };
    reading.visits.push(visit);
    newest = visit;
    const others = (one: Reading): boolean => one.agent !== reading.agent || one.id !== reading.id;
    ofNovel.set(novel, [...(ofNovel.get(novel) ?? []).filter(others), reading]);
    ofChapter.set(chapter, [
      ...(ofChapter.get(chapter) ?? []).filter((one) => others(one.reading)),
      { reading, visit },
    ]);
    return { reading, visit };
  }

  for (const event of inOrder(events, (event) => readingOf(event)?.visits.at(-1))) {
    // A choice between passages is no stay in a chapter.
    if (event.type === "prefer" || event.type === "no_preference") continue;
    if (!event.about) {
      (newest && event.time - beganAt(newest) <= SLACK_MS ? newest.events : waiting).push(event);
      continue;
    }
    let latest = ofChapter.get(event.about.chapter)?.findLast(({ reading }) => mayBeOf(event, reading));
    if (event.type === "open" && latest?.visit !== readingOf(event)?.visits.at(-1)) latest = undefined;
    if (!latest && event.type === "close") continue;
    // Where an app logs no opens, a chapter's first event stands for one.
    const { reading, visit } = latest ?? begin(event, event.about);
    visit.events.push(event);
    if (event.type === "open" || event.type === "close") visit.isOpen = event.type === "open";
    if (visit !== reading.visits.at(-1)) noteLate(event, reading, visit);
  }
  return readings;
}

const idOf = (event: UsableEvent): string => event.details?.reading ?? "";

/** Apps often send the agent and the reading's id with the open alone, or with the feedback alone. */
function mayBeOf(event: UsableEvent, { agent, id, visits }: Reading): boolean {
  const inHand = visits[visits.length - 1];
  const isReload = inHand?.isOpen && inHand.chapter === event.about?.chapter;
  const fits = (own: string, theirs: string): boolean =>
    own === theirs || (event.type === "open" ? isReload && !own : !own || !theirs);
  return fits(event.agent, agent) && fits(idOf(event), id);
}

function beganAt({ events }: Visit): number {
  return events.find(({ about }) => about)?.time ?? 0;
}

/** A close that trails the next open is no feedback: the stay had ended by then. */
function noteLate(event: UsableEvent, { visits }: Reading, visit: Visit): void {
  if (event.type === "close" && event.time - beganAt(visits[visits.lastIndexOf(visit) + 1]) <= SLACK_MS)
    return;
  visit.late ??= new Map();
  visit.late.set(event, visits.length);
}

/** A turn with only the events that had happened when the turn numbered `turn` ended. */
export function asKnownAt(visit: Visit, turn: number): Visit {
  const { late } = visit;
  const events = late && visit.events.filter((event) => (late.get(event) ?? 0) <= turn);
  return events && events.length < visit.events.length ? { ...visit, events } : visit;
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
    return inHand ? (visit.isOpen ? 2 - edge : edge) : 3 * event.about.chapter.index + edge;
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
  return !["edit", "reject", "prefer", "no_preference"].includes(event.type);
}
