// An event as a line of a partial: its place in the file, its person, its permissions and the rest, between tabs.
import { EventType, type LogEvent, type PlacedEvent } from "../../../schemas/personal.ts";

const TYPE_NUMBERS = new Map(EventType.options.map((type, number) => [type, number]));

const flag = (value: boolean | undefined): string => (value === undefined ? "-" : value ? "y" : "n");
const flagIn = (letter: string): boolean | undefined => (letter === "-" ? undefined : letter === "y");

export function lineOf(event: LogEvent, line: number): string {
  const { user, time, grain, type, entity, agent, session, value = "", details } = event;
  const consent = flag(event.may_train) + flag(event.may_release) + flag(event.may_release_text);
  const rest = details ? JSON.stringify(details) : "";
  // A template would leave a tree of pieces for the garbage collector to copy.
  return [
    line,
    user,
    consent,
    time,
    TYPE_NUMBERS.get(type),
    entity,
    agent,
    session,
    value,
    grain,
    `${rest}\n`,
  ].join("\t");
}

export function userIn(text: string): string {
  const start = text.indexOf("\t") + 1;
  return text.slice(start, text.indexOf("\t", start));
}

/** One person's events mostly repeat the one before, and a string that is shared takes no more memory. */
export function eventIn(text: string, file: number, before?: PlacedEvent): PlacedEvent {
  let [start, end] = [0, -1];
  function cell(usual?: string): string {
    start = end + 1;
    end = text.indexOf("\t", start);
    return usual?.length === end - start && text.startsWith(usual, start) ? usual : text.slice(start, end);
  }
  const [line, user, consent] = [Number(cell()), cell(before?.user), cell()];
  const body = text.slice(end);
  const [time, type] = [Number(cell()), EventType.options[Number(cell())]];
  const [entity, agent, session] = [cell(before?.entity), cell(before?.agent), cell(before?.session)];
  const [value, grain] = [cell(), Number(cell())];
  return {
    user,
    time,
    grain,
    type,
    entity,
    agent,
    session,
    may_train: flagIn(consent[0]),
    may_release: flagIn(consent[1]),
    may_release_text: flagIn(consent[2]),
    value: value === "" ? undefined : Number(value),
    details: end + 1 === text.length ? undefined : JSON.parse(text.slice(end + 1)),
    file,
    line,
    body,
  };
}
