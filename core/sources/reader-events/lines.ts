// An event as a line of a partial, with tabs between its cells: its person, its place in the file, its permissions and
// the rest.
import { EventType, type LogEvent, type PlacedEvent } from "../../../schemas/personal.ts";

const TYPES = EventType.options;
const TYPE_LETTERS = new Map(TYPES.map((type, number) => [type, String.fromCharCode(65 + number)]));

/** A time is written in two parts, since numbers past 2^31 take several times as long to write and to read. */
const TIME_BASE = 1e9;

const flag = (value: boolean | undefined): string => (value === undefined ? "-" : value ? "y" : "n");
const flagIn = (letter: string): boolean | undefined => (letter === "-" ? undefined : letter === "y");

export function lineOf(event: LogEvent, line: number): string {
  const { user, time, grain, type, entity, agent, session, value = "", details } = event;
  const marks =
    flag(event.may_train) + flag(event.may_release) + flag(event.may_release_text) + TYPE_LETTERS.get(type);
  const rest = details ? `${JSON.stringify(details)}\n` : "\n";
  // A template would leave a tree of pieces for the garbage collector to copy.
  return [
    user,
    line,
    marks,
    (time / TIME_BASE) | 0,
    (time % TIME_BASE) | 0,
    entity,
    agent,
    session,
    value,
    grain === 1 ? "" : grain,
    rest,
  ].join("\t");
}

/** The user of the line that begins at `start`. */
export function userAt(text: string, start: number): string {
  return text.slice(start, text.indexOf("\t", start));
}

/** One person's events mostly repeat the one before, and a string that is shared takes no more memory. */
const shared = (cell: string, usual?: string): string => (cell === usual ? usual : cell);

export function eventIn(text: string, file: number, before?: PlacedEvent): PlacedEvent {
  const cells = text.split("\t");
  const marks = cells[2];
  return {
    user: shared(cells[0], before?.user),
    time: Number(cells[3]) * TIME_BASE + Number(cells[4]),
    grain: cells[9] === "" ? 1 : Number(cells[9]),
    type: TYPES[marks.charCodeAt(3) - 65],
    entity: shared(cells[5], before?.entity),
    agent: shared(cells[6], before?.agent),
    session: shared(cells[7], before?.session),
    may_train: flagIn(marks[0]),
    may_release: flagIn(marks[1]),
    may_release_text: flagIn(marks[2]),
    value: cells[8] === "" ? undefined : Number(cells[8]),
    details: cells[10] === "" ? undefined : JSON.parse(cells[10]),
    file,
    line: Number(cells[1]),
    body: text.slice(cells[0].length + cells[1].length + "\t\t---".length),
  };
}
