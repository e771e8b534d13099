// What a manifest says of personal data, and the events of a reader's log.
import * as z from "zod";
import { Count } from "./common.ts";

export const LOG_KIND = "reader_events";

/** No figure about fewer people is released without their consent. */
export const LEAST_PEOPLE = 10;

/** A stored event names its type by its place here, so a new one goes last. */
export const EventType = z.enum([
  "open",
  "close",
  "scroll",
  "rating",
  "like",
  "favorite",
  "skip",
  "reread",
  "tag",
  "comment",
  "edit",
  "reject",
  "prefer",
  "state_preference",
  "pause",
  "resume",
  "delete",
  "delete_person",
  "delete_comments",
  "no_preference",
]);
export type EventType = z.infer<typeof EventType>;

/** These say what may be done with a person's other events. They make no row, and retention keeps them. */
export function isRequest(type: EventType): boolean {
  return type === "pause" || type === "resume" || type === "delete" || type === "delete_comments";
}

/** The fields of a log's record. `chapter` is for a table that has a novel and a chapter's index in two columns. */
export const LOG_FIELDS = [
  "user_id",
  "timestamp",
  "event_type",
  "entity_id",
  "chapter",
  "agent_id",
  "content",
  "metadata",
] as const;

/** The fields of its `metadata`, besides the permissions. */
export const LOG_DETAILS = [
  "value",
  "session_id",
  "reading_id",
  "over",
  "paragraphs",
  "fulfilled",
  "continue_next",
  "axis",
  "direction",
] as const;

/** The events that say yes or no of a chapter. */
export const Gesture = EventType.extract(["like", "favorite", "skip", "reread"]);
export type Gesture = z.infer<typeof Gesture>;

export const Permission = z.enum(["may_train", "may_release", "may_release_text"]);
export type Permission = z.infer<typeof Permission>;

export const Consent = z.partialRecord(Permission, z.boolean());
export type Consent = z.infer<typeof Consent>;

export const VariableName = z
  .string()
  .regex(/^[A-Za-z_]\w*$/, "must be the name of an environment variable, not its value");

/** The keys of a source that govern its personal data. A release repeats them. */
export const PersonalTerms = z.object({
  personal: z.boolean().optional(),
  consent: Consent.optional(),
  pseudonym_key_env: VariableName.optional(),
  retain_days: z.int().positive().optional(),
  as_of: z.iso.date("must be a date such as 2026-01-31").optional(),
  always_logged: z.array(Gesture).optional(),
});
export type PersonalTerms = z.infer<typeof PersonalTerms>;

type Described = { kind?: string; access?: string; personal?: boolean };

/** Such a source is used only as far as `consent` allows. A granted one has its agreement instead. */
export function needsConsent({ kind, personal }: Described): boolean {
  return kind === LOG_KIND || personal === true;
}

/** Such a source lies under personal/, and can be erased. */
export function isPersonal(source: Described): boolean {
  return needsConsent(source) || source.access === "granted";
}

const DAY_MS = 86_400_000;

/** The time of the oldest event that is retained: `retain_days` before the start of `as_of`, in UTC. */
export function retainedFrom({ retain_days, as_of }: PersonalTerms): number {
  return retain_days && as_of ? Math.max(0, Date.parse(as_of) - retain_days * DAY_MS) : 0;
}

/** Such as `emma.txt#written-2`: the second passage that was written for this reading of the novel. */
export const WRITTEN_ENTITY = /^(.+?) ?# ?written-(\d{1,3})$/i;

/** What few events have. */
export type EventDetails = {
  content?: string;
  reading?: string;
  over?: string;
  paragraphs?: string[];
  fulfilled?: boolean;
  continue_next?: boolean;
};

/** One record of a log, read and checked. `time` is in epoch milliseconds, and a text that is absent is empty. */
export type LogEvent = Consent & {
  user: string;
  time: number;
  /** How many milliseconds from `time` the event may lie in: 1 if it is exact, and 60,000 if it has no seconds. */
  grain: number;
  type: EventType;
  entity: string;
  agent: string;
  session: string;
  /** Stars, a depth from 0 to 1, or a gesture's 1 or 0. */
  value?: number;
  details?: EventDetails;
};

/** With its file's number and its line there. Repeats, and only they, have the same `body`, whatever their permissions. */
export type PlacedEvent = LogEvent & { file: number; line: number; body: string };

/** What became of a log. An event is counted under the first heading that applies, or under none. */
export const LogCounts = z.object({
  people: Count,
  people_deleted: Count,
  /** Of those, the ones with no event but their request, as when its id is misspelt. */
  deletes_alone: Count.default(0),
  readings: Count,
  readings_released: Count,
  events_repeated: Count,
  events_expired: Count,
  events_paused: Count,
  /** Edits, rejections, pairs, and tags or preferences that are not on the menu. */
  events_without_column: Count,
  /** On a novel that `exclude` or `publish: none` keeps out. */
  events_excluded: Count.default(0),
  /** Comments and edits that their writer has deleted. */
  events_deleted: Count.default(0),
  /** Distinct comments whose meaning `reader.model` would not give. */
  comments_declined: Count.default(0),
  turns: Count.default(0),
  /** Those whose dwell cannot be known, and is null. */
  turns_without_dwell: Count.default(0),
});
export type LogCounts = z.infer<typeof LogCounts>;

export function noCounts(): LogCounts {
  return Object.fromEntries(Object.keys(LogCounts.shape).map((name) => [name, 0])) as LogCounts;
}

/** Events of other types than ours, or of nobody signed in. */
export const OtherEvents = z.object({
  events: Count,
  signed_out: Count,
  by_type: z.record(z.string(), Count),
});
export type OtherEvents = z.infer<typeof OtherEvents>;

/** What a release calls a file of people's data, whose own name might tell of them. */
export function releasedName(sha256: string): string {
  return `file-${sha256.slice(0, 12)}`;
}

const HEX_ID = /^\{?(?:[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|[\da-f]{32}|[\da-f]{24})\}?$/i;

/** The ids that are one person's: a UUID, a MongoDB id or an email address, in any letter case. The first is the same for them all. */
export function spellingsOf(user: string): string[] {
  return HEX_ID.test(user) || user.includes("@")
    ? [...new Set([user.toLowerCase(), user.toUpperCase(), user])]
    : [user];
}

export function personKey(user: string): string {
  return user.length < 24 && !user.includes("@") ? user : spellingsOf(user)[0];
}
