// An event as a line of a partial, with tabs between its cells: its person, its place in the file, its permissions and
// the rest.
import { EventType, type LogEvent, type PlacedEvent } from "../../../schemas/personal.ts";

const TYPES = EventType.options;
const [TAB, LF, ZERO, FIRST_TYPE] = Buffer.from("\t\n0A");
const [UNSTATED, YES, NO] = Buffer.from("-yn");
const TYPE_LETTERS = new Map(TYPES.map((type, number) => [type, FIRST_TYPE + number]));

/** A time is written in two parts, since numbers past 2^31 take several times as long to write and to read. */
const TIME_BASE = 1e9;

/** Room for a line's numbers, marks and tabs. */
const FIXED_BYTES = 128;

const flag = (value: boolean | undefined): number => (value === undefined ? UNSTATED : value ? YES : NO);
const flagIn = (letter: number): boolean | undefined => (letter === UNSTATED ? undefined : letter === YES);

/** Gathers lines as UTF-8. Writing each cell in place takes half as long as joining strings, and leaves no garbage. */
export class LineWriter {
  #bytes = Buffer.alloc(0);
  #end = 0;

  get bytes(): Buffer {
    return this.#bytes.subarray(0, this.#end);
  }

  add(event: LogEvent, line: number): this {
    const { user, time, grain, type, entity, agent, session, value } = event;
    const details = event.details ? JSON.stringify(event.details) : "";
    const characters = user.length + entity.length + agent.length + session.length + details.length;
    const bytes = this.#withRoomFor(3 * characters + FIXED_BYTES);
    let at = putDigits(bytes, putText(bytes, this.#end, user), line);
    bytes[at++] = flag(event.may_train);
    bytes[at++] = flag(event.may_release);
    bytes[at++] = flag(event.may_release_text);
    bytes[at++] = TYPE_LETTERS.get(type) as number;
    bytes[at++] = TAB;
    at = putDigits(bytes, at, (time / TIME_BASE) | 0);
    at = putDigits(bytes, at, (time % TIME_BASE) | 0);
    at = putText(bytes, at, entity);
    at = putText(bytes, at, agent);
    at = putText(bytes, at, session);
    at = putText(bytes, at, value === undefined ? "" : `${value}`);
    at = putText(bytes, at, grain === 1 ? "" : `${grain}`);
    this.#end = putText(bytes, at, details);
    bytes[this.#end - 1] = LF;
    return this;
  }

  #withRoomFor(more: number): Buffer {
    if (this.#end + more > this.#bytes.length) {
      const larger = Buffer.allocUnsafe(2 * this.#end + more);
      larger.set(this.bytes);
      this.#bytes = larger;
    }
    return this.#bytes;
  }
}

/** It and `putDigits` write a cell with its tab, and give the position after that. */
function putText(bytes: Buffer, start: number, text: string): number {
  let seen = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    bytes[start + at] = code;
    seen |= code;
  }
  const end = start + (seen < 0x80 ? text.length : bytes.write(text, start));
  bytes[end] = TAB;
  return end + 1;
}

function putDigits(bytes: Buffer, start: number, number: number): number {
  let end = start + 1;
  for (let power = 10; power <= number; power *= 10) end++;
  for (let at = end - 1, rest = number; at >= start; at--, rest = (rest / 10) | 0)
    bytes[at] = ZERO + (rest % 10);
  bytes[end] = TAB;
  return end + 1;
}

export function lineOf(event: LogEvent, line: number): string {
  return new LineWriter().add(event, line).bytes.toString();
}

/** The user of the line that begins at `start`. */
export function userAt(text: string, start: number): string {
  return text.slice(start, text.indexOf("\t", start));
}

/** One person's events mostly repeat the one before, and a string that is shared takes no more memory. */
const shared = (cell: string, usual?: string): string => (cell === usual ? usual : cell);

/** The cells are read where they stand, since splitting the line would make a string of each number. */
export function eventIn(text: string, file: number, before?: PlacedEvent): PlacedEvent {
  const line = cellAfter(text, 0);
  const marks = cellAfter(text, line);
  const high = cellAfter(text, marks);
  const low = cellAfter(text, high);
  const entity = cellAfter(text, low);
  const agent = cellAfter(text, entity);
  const session = cellAfter(text, agent);
  const value = cellAfter(text, session);
  const grain = cellAfter(text, value);
  const details = cellAfter(text, grain);
  return {
    user: shared(text.slice(0, line - 1), before?.user),
    time: digitsIn(text, high, low - 1) * TIME_BASE + digitsIn(text, low, entity - 1),
    grain: details === grain + 1 ? 1 : Number(text.slice(grain, details - 1)),
    type: TYPES[text.charCodeAt(marks + 3) - FIRST_TYPE],
    entity: shared(text.slice(entity, agent - 1), before?.entity),
    agent: shared(text.slice(agent, session - 1), before?.agent),
    session: shared(text.slice(session, value - 1), before?.session),
    may_train: flagIn(text.charCodeAt(marks)),
    may_release: flagIn(text.charCodeAt(marks + 1)),
    may_release_text: flagIn(text.charCodeAt(marks + 2)),
    value: grain === value + 1 ? undefined : Number(text.slice(value, grain - 1)),
    details: details === text.length ? undefined : JSON.parse(text.slice(details)),
    file,
    line: digitsIn(text, line, marks - 1),
    body: text.slice(marks + 3),
  };
}

function cellAfter(text: string, start: number): number {
  return text.indexOf("\t", start) + 1;
}

function digitsIn(text: string, start: number, end: number): number {
  let number = 0;
  for (let at = start; at < end; at++) number = 10 * number + text.charCodeAt(at) - ZERO;
  return number;
}
