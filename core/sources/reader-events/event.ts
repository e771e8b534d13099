// Reads one record of a log. A reason for refusing it is released, so none quotes the record.
import { DateOrder, type FileSettings } from "../../../schemas/file-settings.ts";
import {
  type EventDetails,
  type EventType,
  Gesture,
  isRequest,
  type LogEvent,
  WRITTEN_ENTITY,
} from "../../../schemas/personal.ts";
import { BadRecord } from "../../io/formats/faults.ts";
import { flagOf, isMissing, personIdOf, smallNumberOf, textOf } from "../../io/formats/values.ts";
import type { LogRecord } from "./columns.ts";
import { requestOfNobody, typeReader } from "./event-types.ts";
import { spanReader, timeReader } from "./time.ts";

const MAX_CONTENT = 1 << 20;
const MAX_ENTITY = 1000;

const NOBODY = /^(\$device:|(undefined|anonymous|-1|\[object Object\]|0{8}(-0{4}){3}-0{12})$)/i;

const GESTURES = new Set<string>(Gesture.options);
const WITH_CONTENT = new Set<EventType>(["tag", "comment", "edit", "state_preference"]);

/** An event that is none of ours, or that of nobody signed in. `word` is its type as the log has it. */
export type OtherEvent = { type: "other"; word: string; signedOut: boolean };

export type EventReader = (record: LogRecord) => LogEvent | OtherEvent;

/** `found` is the order that the file's own dates have settled. */
export function eventReader(settings: FileSettings, found?: DateOrder): EventReader {
  const [timeOf, spanOf, typeOf] = [
    timeReader(settings.timezone),
    spanReader(settings.timezone),
    typeReader(settings),
  ];

  return (record) => {
    const type = typeOf(record);
    const asksToStop = type !== "other" && type !== "resume" && isRequest(type);
    const user = asksToStop ? askerIn(record) : personIn(record);
    if (type === "resume" && user === undefined) throw new BadRecord("user_id is missing");
    if (type === "other" || user === undefined)
      return {
        type: "other",
        word: String(record.event_type ?? record.type ?? ""),
        signedOut: user === undefined,
      };
    const order = settings.date_order ?? found ?? orderNotedIn(record);
    // Nothing else that is wrong with a person's request may stop it from being obeyed.
    if (asksToStop) {
      const entity = type === "delete_comments" ? String(entityIn(record) ?? "").replace(/\p{Cc}/gu, "") : "";
      return { user, ...spanOf(record.timestamp, order), type, entity, agent: "", session: "" };
    }
    if (record.badMetadata) throw new BadRecord("metadata is not an object");
    const { time, grain } = timeOf(record.timestamp, order);
    const entity = nameOf(entityIn(record), "entity_id");
    if (entity === "" && type !== "resume" && type !== "state_preference")
      throw new BadRecord("entity_id is missing (if it has another name, set the source's `columns`)");
    const { may_train, may_release, may_release_text } = record.consent;
    return {
      user,
      time,
      grain,
      type,
      entity,
      agent: nameOf(record.agent_id, "agent_id"),
      session: nameOf(record.session_id, "session_id"),
      value: valueIn(type, record.value),
      may_train,
      may_release,
      may_release_text,
      details: detailsOf(type, entity, record),
    };
  };
}

/** A copy that an erasure wrote again notes the order that its file had settled. */
export function orderNotedIn({ date_order }: LogRecord): DateOrder | undefined {
  return DateOrder.options.find((order) => order === date_order);
}

/** Undefined for nobody signed in, whom Mixpanel calls by their device. */
export function personIn({ user_id }: LogRecord): string | undefined {
  if (isMissing(user_id) || (typeof user_id === "string" && NOBODY.test(user_id))) return;
  return personIdOf(user_id, "user_id");
}

/** A request that cannot be obeyed must not be quarantined, where nobody would see it. */
function askerIn(record: LogRecord): string {
  try {
    const user = personIn(record);
    if (user !== undefined) return user;
  } catch (error) {
    if (!(error instanceof BadRecord)) throw error;
  }
  throw requestOfNobody();
}

function entityIn({ entity_id, chapter }: LogRecord): unknown {
  return chapter === undefined || isMissing(entity_id) || isMissing(chapter)
    ? entity_id
    : `${entity_id}#${smallNumberOf(chapter)}`;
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

function detailsOf(type: EventType, entity: string, record: LogRecord): EventDetails | undefined {
  const { reading_id, over, paragraphs, fulfilled, continue_next, axis, direction } = record;
  const worded =
    WITH_CONTENT.has(type) ||
    (type === "open" && record.content !== undefined && WRITTEN_ENTITY.test(entity));
  if (!worded && (reading_id ?? over ?? paragraphs ?? fulfilled ?? continue_next ?? null) === null) return;
  const stated =
    type === "state_preference" && axis ? `${textOf(direction, "direction")} ${textOf(axis, "axis")}` : "";
  const written = worded && record.content !== "\\N" ? textOf(record.content, "content") : "";
  const content = stated || written.trim().replace(/\r\n?/g, "\n");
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
