// What a copy's records say of each person in it, which is all that is needed to tell what drew on them.
import { isRequest, LOG_KIND } from "../../schemas/personal.ts";
import { Failure } from "../errors.ts";
import { BadRecord } from "../io/formats/faults.ts";
import type { Fields } from "../io/formats/fields.ts";
import { recordReader } from "../sources/reader-events/columns.ts";
import { eventReader, orderNotedIn } from "../sources/reader-events/event.ts";
import { spanReader } from "../sources/reader-events/time.ts";
import type { Copy } from "./copies.ts";
import type { Names } from "./pseudonyms.ts";
import type { Traces } from "./tombstones.ts";

const DAY_MS = 86_400_000;

export type Sighting = Pick<Traces, "may_train" | "train_unstated" | "last_seen"> & { deleted: boolean };

/** `time` is the earliest that the record may be from: 0 if nothing says. Retention spares a request. */
export type Seen = Sighting & { time: number; isRequest: boolean };

const UNSTATED = { may_train: false, train_unstated: true, deleted: false, isRequest: false };

export function recordSeer({ kind, settings }: Copy): (fields: Fields) => Seen {
  if (kind !== LOG_KIND) return () => ({ ...UNSTATED, time: 0, last_seen: Number.MAX_SAFE_INTEGER });
  const [recordOf, eventOf, spanOf] = [
    recordReader(settings),
    eventReader(settings),
    spanReader(settings.timezone),
  ];
  return (fields) => {
    const record = recordOf(fields);
    const unused = (isRequest: boolean): Seen => {
      const { time } = spanOf(record.timestamp, settings.date_order ?? orderNotedIn(record));
      return { ...UNSTATED, train_unstated: false, isRequest, time, last_seen: 0 };
    };
    try {
      const event = eventOf(record);
      if (event.type === "other") return unused(false);
      if (isRequest(event.type)) return { ...unused(true), deleted: event.type === "delete" };
      const { may_train, time } = event;
      const last_seen = DAY_MS * Math.floor(time / DAY_MS + 1);
      return {
        ...UNSTATED,
        may_train: may_train === true,
        train_unstated: may_train === undefined,
        time,
        last_seen,
      };
    } catch (error) {
      // A record that stops a build must be kept, so that it goes on stopping it.
      if (error instanceof BadRecord || error instanceof Failure) return unused(error instanceof Failure);
      throw error;
    }
  };
}

/** By the id as the copy spells it. */
export class Sightings extends Map<string, Sighting> {
  note(user: string, seen: Sighting): void {
    const before = this.get(user) ?? seen;
    this.set(user, {
      may_train: before.may_train || seen.may_train,
      train_unstated: before.train_unstated || seen.train_unstated,
      last_seen: Math.max(before.last_seen, seen.last_seen),
      deleted: before.deleted || seen.deleted,
    });
  }
}

/** `versions` are those of the file in which the person was seen. */
export function tracesOf(names: Names, { deleted, ...seen }: Sighting, versions: string[]): Traces {
  return { ...names, ...seen, copies: versions, deleted_in: deleted ? versions : [] };
}
