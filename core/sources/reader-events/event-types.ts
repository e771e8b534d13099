// What an event's type means. A request to be left out that may mean two things stops the build: erasing cannot be
// undone, and neither can a release.
import type { FileSettings } from "../../../schemas/file-settings.ts";
import { EventType } from "../../../schemas/personal.ts";
import { Failure } from "../../errors.ts";
import { columnName } from "../../io/formats/fields.ts";
import { isMissing, textOf } from "../../io/formats/values.ts";
import type { LogRecord } from "./columns.ts";

const WORDS_KEPT = 10_000;

/** Such as `Account Deleted`, `delete_my_data` and `gdpr_erasure`. */
const SOUNDS_LIKE_LEAVING =
  /^((account|user|profile|data|gdpr)_(delet|eras|remov)[a-z]*|(delet|eras|remov|forget)[a-z]*_(my_)?(account|user|profile|data|me)|(deletion|erasure)_request[a-z]*)(_(request|confirm|complet)[a-z]*)?$|^(注销|删除)(账[号户]|用户)$/;

/** Such as `Consent Revoked`, `opt_out` and `Account Closed`. */
const SOUNDS_LIKE_REFUSING =
  /^((consent|tracking)_(withdr|revok|paus|disabl)[a-z]*|(withdraw|revoke)_consent|opt(ed)?_?out|do_not_(train|track|share|sell)|account_(closed|deactivated))$/;

/** In a copy that people were erased from, this stands for a record that could not be read, and so could be theirs. */
export const UNREADABLE = { unreadable: true };

export class UnclearRequest extends Failure {
  constructor(message: string, hint: string) {
    super("bad_input", `${message}, so nothing was erased or released`, { hint });
  }
}

/** What it gives throws `UnclearRequest`. `delete_person` comes out as `delete`. */
export function typeReader(settings: FileSettings): (record: LogRecord) => EventType | "other" {
  const types = typesOf(settings);
  const words = new Map<unknown, string>();
  return (record) => {
    // Segment's own deletion has a `type` and no `event`.
    const written = record.event_type ?? record.type;
    let word = words.get(written);
    if (word === undefined) {
      word = wordOf(textOf(written, "event_type"));
      if (words.size < WORDS_KEPT) words.set(written, word);
    }
    const type = types.get(word);
    if (
      type === undefined &&
      (SOUNDS_LIKE_LEAVING.test(word) || SOUNDS_LIKE_REFUSING.test(word) || changesConsent(word, record))
    ) {
      throw new UnclearRequest(
        `an event of the type ${word} may ask for a person to be left out`,
        `Give the source \`event_types: { ${word}: delete_person }\` to erase them for good, \`pause\` there to use nothing of theirs from then on, or \`ignore\`.`,
      );
    }
    if (
      type === "delete_person" ||
      ((type === "delete" || (word === "delete" && /^(ignore|delete)/.test(type ?? ""))) &&
        !namesSomething(record))
    )
      return "delete";
    if (type !== "delete") return type === undefined || type === "ignore" ? "other" : type;
    throw new UnclearRequest(
      "a delete event names a chapter, a comment or some other thing, and may mean that alone or the whole person",
      `Give the source \`event_types: { ${word}: delete_person }\` to erase such people for good, \`delete_comments\` there to leave out only what they wrote on it, or \`ignore\`. An event may also have one of the first two as its own type.`,
    );
  };
}

/** Tells whether the text of a record that cannot be read has a request's type as one of its values. */
export function requestSpotter(settings: FileSettings): (text: string) => boolean {
  const types = typesOf(settings);
  const isRequest = (word: string): boolean =>
    word === "delete" || /^(delete|pause)/.test(types.get(word) ?? "");
  return (text) => text.split(/["',;|\t\n]/).some((value) => value.length < 100 && isRequest(wordOf(value)));
}

export function unreadableRequest(): UnclearRequest {
  return new UnclearRequest(
    "a record that cannot be read looks like a delete or a pause",
    "Mend that line of the log.",
  );
}

export function requestOfNobody(): UnclearRequest {
  return new UnclearRequest(
    "a delete or a pause has no user_id that can be read",
    "Give that line of the log its person's id, or remove it. If the id has another name, set the source's `columns`.",
  );
}

function typesOf({ event_types = {} }: FileSettings): Map<string, EventType | "ignore"> {
  return new Map([
    ["favourite", "favorite"],
    ...EventType.options.map((type) => [type, type] as const),
    ...Object.entries(event_types).map(([word, type]) => [wordOf(word), type] as const),
  ]);
}

function changesConsent(word: string, { consent }: LogRecord): boolean {
  return /consent|permission|privacy/.test(word) && Object.values(consent).includes(false);
}

function namesSomething({ user_id, entity_id, content, namesPart }: LogRecord): boolean {
  return namesPart || !isMissing(content) || !(isMissing(entity_id) || String(entity_id) === String(user_id));
}

function wordOf(text: string): string {
  const plain = text.normalize("NFKC");
  return columnName(plain) || plain.trim();
}
