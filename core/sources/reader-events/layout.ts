// What must be known of a whole log before its records are read: that it has our fields, and the order of its dates.
import type { FileSettings } from "../../../schemas/file-settings.ts";
import { BadRecord } from "../../io/formats/faults.ts";
import type { Fields } from "../../io/formats/fields.ts";
import { SAMPLE_RECORDS } from "../../io/formats/limits.ts";
import type { Survey } from "../kind.ts";
import { placesOf, recordReader } from "./columns.ts";
import { OrderWitness } from "./dates.ts";
import { orderNotedIn } from "./event.ts";
import { requestSpotter } from "./event-types.ts";
import { dateTextOf } from "./time.ts";

export const NEEDED = ["user_id", "timestamp", "event_type"] as const;

/** Two of the three are enough to tell a header from a title, or a record from a document around the records. */
export function looksLikeLog(columns: string[], settings: FileSettings): boolean {
  const leadsTo = (place: string): boolean => columns.some((name) => `${place}_`.startsWith(`${name}_`));
  return NEEDED.filter((field) => placesOf(field, settings.columns).some(leadsTo)).length >= 2;
}

/** Reads on until it has met each needed field, and a date that settles the order if the first ones need that. */
export async function surveyLog(records: AsyncIterable<Fields>, settings: FileSettings): Promise<Survey> {
  const [recordOf, isRequest] = [recordReader(settings), requestSpotter(settings)];
  const lacking = new Set<(typeof NEEDED)[number]>(NEEDED);
  let [count, onlyRequests] = [0, true];
  const witness = new OrderWitness();
  let stated = settings.date_order;
  for await (const fields of records) {
    try {
      const record = recordOf(fields);
      for (const field of lacking)
        if (record[field] !== undefined || placesOf(field, settings.columns)[0] in fields)
          lacking.delete(field);
      onlyRequests &&= isRequest(String(record.event_type ?? record.type));
      stated ??= orderNotedIn(record);
      if (!stated) witness.see(dateTextOf(record.timestamp));
    } catch (error) {
      if (!(error instanceof BadRecord)) throw error;
    }
    if (++count >= SAMPLE_RECORDS && lacking.size === 0 && !witness.isInDoubt) break;
  }
  // A list of people who have left needs no times, and an export leaves out the id on a day when nobody signed in.
  if (onlyRequests) lacking.delete("timestamp");
  else if (settings.columns?.user_id && !lacking.has("timestamp")) lacking.delete("user_id");
  return { lacks: count === 0 ? [] : [...lacking], date_order: stated ?? witness.order };
}
