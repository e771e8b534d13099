// Reads one record of a log. A reason for refusing it is released, so none quotes the record.
import type { FileSettings } from "../../../schemas/file-settings.ts";
import {
  type EventDetails,
  EventType,
  Gesture,
  type LogEvent,
  Permission,
} from "../../../schemas/personal.ts";
import { BadRecord } from "../../io/formats/faults.ts";
import { columnName, type Fields } from "../../io/formats/fields.ts";
import { parseJson } from "../../io/formats/json.ts";
import { flagOf, idOf, isMissing, smallNumberOf, textOf } from "../../io/formats/values.ts";
import { timeReader } from "./time.ts";

/** In a copy that people were erased from, this stands for a record that could not be read, and so could be theirs. */
export const UNREADABLE = { unreadable: true };

const MAX_CONTENT = 1 << 20;
const MAX_ENTITY = 1000;
const NAMES_KEPT = 10_000;

const GESTURES = new Set<string>(Gesture.options);
const WITHOUT_CHAPTER = new Set<EventType>(["pause", "resume", "delete", "state_preference"]);
const WITH_CONTENT = new Set<EventType>(["tag", "comment", "edit", "state_preference"]);

/** `metadata` may be given where it has already been taken out of the fields. */
export type EventReader = (fields: Fields, metadata?: Fields) => LogEvent;

export function eventReader({ timezone, event_types = {} }: FileSettings): EventReader {
  const timeOf = timeReader(timezone);
  const types = new Map<unknown, EventType>([
    ["favourite", "favorite"],
    ...EventType.options.map((type) => [type, type] as const),
    ...Object.entries(event_types).map(([word, type]) => [wordOf(word), type] as const),
  ]);

  return (fields, given) => {
    if (fields.unreadable === true && !fields.user_id) throw new BadRecord("erased, as it could not be read");
    const user = idOf(fields.user_id, "user_id");
    const type = types.get(fields.event_type) ?? types.get(wordOf(textOf(fields.event_type, "event_type")));
    if (!type) throw new BadRecord("event_type is unknown (map it with the source's `event_types`)");
    const metadata = given ?? metadataOf(fields);
    const event: LogEvent = {
      user,
      time: timeOf(fields.timestamp),
      type,
      entity: nameOf(fields.entity_id, "entity_id"),
      agent: nameOf(fields.agent_id, "agent_id"),
      session: nameOf(metadata.session_id, "session_id"),
      value: valueIn(type, metadata.value),
      may_train: flagOf(metadata.may_train, Permission.enum.may_train),
      may_release: flagOf(metadata.may_release, Permission.enum.may_release),
      may_release_text: flagOf(metadata.may_release_text, Permission.enum.may_release_text),
      details: detailsOf(type, fields.content, metadata),
    };
    if (event.entity === "" && !WITHOUT_CHAPTER.has(type)) throw new BadRecord("entity_id is missing");
    return event;
  };
}

/** False too for a record that says it in a way that no build would accept. */
export function mayTrainIn(fields: Fields): boolean | undefined {
  try {
    return flagOf(metadataOf(fields).may_train, Permission.enum.may_train);
  } catch (error) {
    if (error instanceof BadRecord) return false;
    throw error;
  }
}

function wordOf(text: string): string {
  const plain = text.normalize("NFKC");
  return columnName(plain) || plain.trim();
}

const names = new Map<string, string>();

function metadataName(written: string): string {
  let name = names.get(written);
  if (name === undefined) {
    if (names.size === NAMES_KEPT) names.clear();
    name = columnName(written).replace(/^metadata_/, "");
    names.set(written, name);
  }
  return name;
}

/** From an object, a cell that holds one as JSON, or columns with or without `metadata.` before their names. */
function metadataOf(fields: Fields): Fields {
  const given = isMissing(fields.metadata) ? {} : fields.metadata;
  const inner = typeof given === "string" ? parseJson(given) : given;
  if (typeof inner !== "object" || inner === null || Array.isArray(inner))
    throw new BadRecord("metadata is not an object");
  const metadata: Fields = {};
  for (const from of [fields, inner as Fields]) {
    for (const written in from) if (from[written] !== "") metadata[metadataName(written)] = from[written];
  }
  return metadata;
}

/** No way to write that a value is missing is so long, or has a digit. */
const PLAIN_NAME = /^(?:[!-~]{5,200}|\w{0,3}\d)$/;

function nameOf(value: unknown, column: string): string {
  if (typeof value === "string" && PLAIN_NAME.test(value)) return value;
  if (isMissing(value)) return "";
  const name = textOf(value, column).trim().normalize();
  if (name.length > MAX_ENTITY || /\p{Cc}/u.test(name)) throw new BadRecord(`${column} is not an id`);
  return name;
}

function valueIn(type: EventType, given: unknown): number | undefined {
  if (GESTURES.has(type)) return Number(flagOf(given, "a gesture's value") ?? true);
  if (type === "rating") {
    const stars = smallNumberOf(given);
    if (Number.isInteger(stars) && stars >= 1 && stars <= 5) return stars;
    throw new BadRecord("a rating's metadata.value is not a whole number from 1 to 5");
  }
  if (type !== "scroll") return;
  const percent = typeof given === "string" && given.trim().endsWith("%");
  const depth = percent
    ? Math.round(100 * smallNumberOf(given.replace("%", ""))) / 10_000
    : smallNumberOf(given);
  if (depth >= 0 && depth <= 1) return depth;
  throw new BadRecord("a scroll's metadata.value is not a depth from 0 to 1, or a percentage with %");
}

function detailsOf(type: EventType, written: unknown, metadata: Fields): EventDetails | undefined {
  const { reading_id, over, paragraphs, fulfilled, continue_next, axis, direction } = metadata;
  const worded = WITH_CONTENT.has(type);
  if (!worded && (reading_id ?? over ?? paragraphs ?? fulfilled ?? continue_next ?? null) === null) return;
  const stated =
    type === "state_preference" && axis ? `${textOf(direction, "direction")} ${textOf(axis, "axis")}` : "";
  const content = stated || (worded ? textOf(written, "content").replace(/\r\n?/g, "\n") : "");
  if (content.length > MAX_CONTENT) throw new BadRecord(`content has over ${MAX_CONTENT} characters`);
  const listed = isMissing(paragraphs) ? null : String(paragraphs).toLowerCase().match(/\w+/g);
  return {
    content: content || undefined,
    reading: nameOf(reading_id, "reading_id") || undefined,
    over: nameOf(over, "over") || undefined,
    paragraphs: listed ?? undefined,
    fulfilled: flagOf(fulfilled, "fulfilled"),
    continue_next: flagOf(continue_next, "continue_next"),
  };
}
