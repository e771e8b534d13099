// Finds our fields, and every permission, in a record of any layout.
// Nested objects, dotted columns, JSON in a cell and lists of keys and values all come to one flat name: the record's
// `properties.entity_id` is `properties_entity_id`, however it was written.
import type { FileSettings } from "../../../schemas/file-settings.ts";
import { type Consent, LOG_DETAILS, LOG_FIELDS, Permission } from "../../../schemas/personal.ts";
import { BadRecord } from "../../io/formats/faults.ts";
import { AS_WRITTEN, columnName, type Fields } from "../../io/formats/fields.ts";
import { repeatsKey } from "../../io/formats/json.ts";
import { structureIn, unwrapped } from "../../io/formats/nested-values.ts";
import { isMissing, isNo, isYes } from "../../io/formats/values.ts";

const FIELDS = [...LOG_FIELDS, ...LOG_DETAILS, "date_order", "type"] as const;
type Field = (typeof FIELDS)[number];

export type LogRecord = Record<Field, unknown> & {
  consent: Consent;
  /** It has a field such as `comment_id` or `object_type`. */
  namesPart: boolean;
  /** Its metadata is there, and is no object. */
  badMetadata: boolean;
};

const MAX_DEPTH = 64;
const PLACES_KEPT = 10_000;

const PERMISSION = /(?:^|_)may_?(train|release|release_?text)$/;
/** A yes counts only under these. `asked_may_release: true` is none, but a no counts under any name. */
const PLAIN_HOLDERS =
  /^((metadata|meta|properties|props|params|event|user|context|traits|data|consents?|permissions|set)_)*may_/;
const HIDDEN_PERMISSION = /may_?(train|release)\w*\W{0,3}[:=]/i;
const CONSENT = /consent(_(granted|given|status))?$/;
const REFUSAL = /^(denied|declined|refused|rejected|revoked|withdrawn)$/i;

const PERMISSION_WORD = /may[\W_]?(train|release)|consent/i;

/** What a `delete` may be about: a part of a book wherever it is named, and in the metadata anything with an id. */
const PART =
  /(?:^|_)(comment|chapter|paragraph|note|highlight|review|edit|book|bookmark)s?(_ids?|_index|_number)?$/;
const THING = /(^|_)(ids?|type)$|^(target|object|item|kind|what|scope|value)$/;
const CONTEXT =
  /_(session|device|insert|user|distinct|anon|anonymous|agent|event|request|message|window|page|pageview|ordering|app|client|trace)_(id|type)$/;
const WHOLE = /^(account|user|person|profile|all|true)$/i;

/** What a key at one place in a record means. It is worked out once, since records repeat their keys. */
type Place = {
  name: string;
  /** The fields that it may fill. A lower rank is preferred. */
  fills: { field: Field; at: number; rank: number }[];
  permissions: Permission[];
  mayGrant: boolean;
  isPart: boolean;
  isConsent: boolean;
  /** A string here is one of our own fields, such as what a person typed, and is text whatever it looks like. */
  isText: boolean;
  inside: Map<string, Place>;
};

export function flatName(path: string): string {
  return path.split(".").map(columnName).filter(Boolean).join("_");
}

/** Where a field is looked for, as flat names in order of preference. */
export function placesOf(field: Field, columns: FileSettings["columns"] = {}): string[] {
  const given: Record<string, string | undefined> = columns;
  const stated = given[field] ?? given[`metadata.${field}`];
  if (stated !== undefined) return [flatName(stated)];
  if (field === "chapter") return [];
  const inner = `${flatName(columns.metadata ?? "metadata")}_${field}`;
  if (LOG_DETAILS.some((detail) => detail === field)) return [inner, `metadata_${field}`, field];
  return field.endsWith("_id") || field === "content" ? [field, inner] : [field];
}

/** In CSV an empty cell is the only way to leave a field out. In JSON an empty permission is a no. */
export function recordReader({ columns = {} }: FileSettings, isCsv = false): (fields: Fields) => LogRecord {
  const wanted = FIELDS.map((field) => placesOf(field, columns));
  const given: Record<string, string | undefined> = columns;
  const mapped = Permission.options.map((name) => flatName(given[name] ?? given[`metadata.${name}`] ?? ""));
  const mappedWords = mapped.filter(Boolean).map((name) => name.slice(name.lastIndexOf("_") + 1));
  const inMetadata = `${flatName(columns.metadata ?? "metadata")}_`;
  const [ranks, root] = [new Uint8Array(FIELDS.length), placeAt("")];
  let [places, record] = [0, {} as LogRecord];

  function placeAt(name: string): Place {
    const named = PERMISSION.exec(name)?.[1].replace(/_?text/, "_text");
    const own = Permission.options.filter(
      (one, at) => one === `may_${named}` || (name && name === mapped[at]),
    );
    return {
      name,
      fills: FIELDS.map((field, at) => ({ field, at, rank: wanted[at].indexOf(name) })).filter(
        ({ rank }) => rank >= 0,
      ),
      permissions: own,
      mayGrant: mapped.includes(name) || PLAIN_HOLDERS.test(name.replace(inMetadata, "")),
      isPart:
        PART.test(name) ||
        (name.startsWith(inMetadata) && THING.test(name.slice(inMetadata.length)) && !CONTEXT.test(name)),
      isConsent: CONSENT.test(name),
      isText: wanted.some((names, at) => FIELDS[at] !== "metadata" && names.includes(name)),
      inside: new Map(),
    };
  }

  function enter(holder: Place, key: string, written: unknown, depth: number): void {
    let place = holder.inside.get(key);
    if (!place) {
      place = placeAt([holder.name, flatName(key)].filter(Boolean).join("_"));
      holder.inside.set(key, place);
      places++;
    }
    if (isCsv && depth === 0 && written === "") return;
    const value = typeof written === "object" ? unwrapped(written) : written;
    for (const { field, at, rank } of place.fills) {
      if (rank >= ranks[at] || value === null || value === "") continue;
      record[field] = value;
      ranks[at] = rank;
    }
    for (const name of place.permissions) {
      if (!isYes(value)) record.consent[name] = false;
      else if (place.mayGrant) record.consent[name] ??= true;
    }
    if (place.isConsent && (isMissing(value) || isNo(value) || REFUSAL.test(String(value)))) refuseAll();
    if (place.isPart && !isMissing(value) && !WHOLE.test(String(value))) record.namesPart = true;
    if (typeof value === "object" || !place.isText) open(place, value, depth);
  }

  function open(place: Place, value: unknown, depth: number): void {
    const inner = typeof value === "string" ? structureIn(value) : value;
    if (typeof inner !== "object" || inner === null) {
      if (place.fills[0]?.field === "metadata" && !isMissing(value)) record.badMetadata = true;
      // Broken JSON in a cell may hide a no.
      if (typeof value === "string" && HIDDEN_PERMISSION.test(value)) refuseAll();
      return;
    }
    if (typeof value === "string" && repeatsKey(value, inner)) doubt(value);
    if (depth >= MAX_DEPTH) refuseAll();
    else if (!Array.isArray(inner))
      for (const key in inner) enter(place, key, (inner as Fields)[key], depth + 1);
    else {
      for (const item of inner) {
        const key = item?.key ?? item?.name ?? item?.purpose ?? item?.type;
        if (typeof key === "string" && ("value" in item || PERMISSION.test(flatName(key))))
          enter(place, key, item.value ?? item.granted ?? item.enabled ?? null, depth + 1);
        else if (typeof item === "object") open(place, item, depth + 1);
      }
    }
  }

  /** Parsing has lost one value of a key that `json` has twice. If it speaks of a permission, that may be the no. */
  function doubt(json: string): void {
    const words = columnName(json);
    if (PERMISSION_WORD.test(json) || mappedWords.some((word) => words.includes(word))) refuseAll();
  }

  function refuseAll(): void {
    for (const name of Permission.options) record.consent[name] = false;
  }

  return (fields) => {
    if (fields.unreadable === true && !fields.user_id) throw new BadRecord("erased, as it could not be read");
    if (places > PLACES_KEPT) [root.inside, places] = [new Map(), 0];
    record = emptyRecord();
    ranks.fill(255);
    for (const key in fields) {
      if (key === AS_WRITTEN) doubt(String(fields[key]));
      else enter(root, key, fields[key], 0);
    }
    return record;
  };
}

/** Written out, since copying an object of so many fields would take a fifth of the time of parsing. */
function emptyRecord(): LogRecord {
  return {
    user_id: undefined,
    timestamp: undefined,
    event_type: undefined,
    entity_id: undefined,
    chapter: undefined,
    agent_id: undefined,
    content: undefined,
    metadata: undefined,
    value: undefined,
    session_id: undefined,
    reading_id: undefined,
    over: undefined,
    paragraphs: undefined,
    fulfilled: undefined,
    continue_next: undefined,
    axis: undefined,
    direction: undefined,
    date_order: undefined,
    type: undefined,
    consent: { may_train: undefined, may_release: undefined, may_release_text: undefined },
    namesPart: false,
    badMetadata: false,
  };
}
