// An event as a line of a partial: its place in the file, its person, and the rest, between tabs.
import { EventType, type LogEvent, type PlacedEvent } from "../../../schemas/personal.ts";

const TYPE_NUMBERS = new Map(EventType.options.map((type, number) => [type, number]));

const flag = (value: boolean | undefined): string => (value === undefined ? "-" : value ? "y" : "n");
const flagIn = (letter: string): boolean | undefined => (letter === "-" ? undefined : letter === "y");

export function lineOf(event: LogEvent, line: number): string {
  const { user, time, type, entity, agent, session, value = "", details } = event;
  const consent = flag(event.may_train) + flag(event.may_release) + flag(event.may_release_text);
  const rest = details ? JSON.stringify(details) : "";
  return `${line}\t${user}\t${time}\t${TYPE_NUMBERS.get(type)}\t${entity}\t${agent}\t${session}\t${consent}\t${value}\t${rest}\n`;
}

export function userIn(text: string): string {
  const start = text.indexOf("\t") + 1;
  return text.slice(start, text.indexOf("\t", start));
}

export function eventIn(text: string, file: number): PlacedEvent {
  const cells = text.split("\t");
  return {
    user: cells[1],
    time: Number(cells[2]),
    type: EventType.options[Number(cells[3])],
    entity: cells[4],
    agent: cells[5],
    session: cells[6],
    may_train: flagIn(cells[7][0]),
    may_release: flagIn(cells[7][1]),
    may_release_text: flagIn(cells[7][2]),
    value: cells[8] === "" ? undefined : Number(cells[8]),
    details: cells[9] === "" ? undefined : JSON.parse(cells[9]),
    file,
    line: Number(cells[0]),
    body: text.slice(cells[0].length),
  };
}
