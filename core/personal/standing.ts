// What still holds when the file that said it is no longer read: people's pauses, and the source's latest consent.
// An export may cover only the last month, and a pause from before it lasts until a resume.
import * as z from "zod";
import type { Output } from "../../schemas/common.ts";
import { Consent, isRequest, LOG_KIND, type LogEvent } from "../../schemas/personal.ts";
import { sha256 } from "../digest.ts";
import { Failure } from "../errors.ts";
import { BadRecord } from "../io/formats/faults.ts";
import { keys } from "../io/store/layout.ts";
import { findJson, writeJson } from "../io/store/objects.ts";
import type { Store } from "../io/store/store.ts";
import { recordReader } from "../sources/reader-events/columns.ts";
import { eventReader } from "../sources/reader-events/event.ts";
import { lineOf } from "../sources/reader-events/lines.ts";
import { type Copy, copiesOf, saveCopy, storedFile } from "./copies.ts";
import { versionsRead } from "./history.ts";
import { unfitness, withRecords } from "./records.ts";

/** Hands `take` each event of a copy that a build could use. */
export async function eachEvent(
  store: Store,
  source: string,
  copy: Copy,
  take: (event: LogEvent, line: number) => void,
): Promise<void> {
  if (!copy.stored) return;
  const [recordOf, eventOf] = [recordReader(copy.settings), eventReader(copy.settings)];
  await withRecords(store, source, storedFile(copy, copy.stored), async (records) => {
    for await (const batch of records) {
      for (const { user, fields, line } of batch) {
        try {
          const event = user !== undefined && fields && eventOf(recordOf(fields));
          if (event && event.type !== "other") take(event, line);
        } catch (error) {
          if (!(error instanceof BadRecord || error instanceof Failure)) throw error;
        }
      }
    }
  });
}

/** A copy's requests, as lines of events. A `delete` is not among them: it has left a tombstone. */
export async function requestsIn(store: Store, source: string, copy: Copy): Promise<string[]> {
  if (copy.requests) return copy.requests;
  const lines = new Set<string>();
  await eachEvent(store, source, copy, (event) => {
    if (isRequest(event.type) && event.type !== "delete") lines.add(lineOf(event, 0));
  }).catch(unfitness);
  return [...lines];
}

/** The requests in the files that some release has read, other than `read`. With `mayStore`, each is searched only once. */
export async function standingRequests(
  store: Store,
  source: string,
  read: string[],
  mayStore: boolean,
): Promise<string> {
  const [copies, skipped, lines] = [await copiesOf(store, source), new Set(read), new Set<string>()];
  const others = copies.filter(({ kind, sha256 }) => kind === LOG_KIND && !skipped.has(sha256));
  if (others.length === 0) return "";
  const versionsOf = await versionsRead(store, source, copies);
  for (const copy of others.filter((copy) => versionsOf(copy).length > 0)) {
    const requests = await requestsIn(store, source, copy);
    if (mayStore && !copy.requests) await saveCopy(store, source, { ...copy, requests });
    for (const line of requests) lines.add(line);
  }
  return [...lines].sort().join("");
}

/** For a build's tasks. Undefined if there are none. */
export async function saveRequests(
  store: Store,
  source: string,
  text: string,
  mayStore: boolean,
): Promise<Output | undefined> {
  if (text === "") return;
  const saved = {
    key: keys.requests(source) + sha256(text),
    sha256: sha256(text),
    bytes: Buffer.byteLength(text),
  };
  if (mayStore) await store.write(saved.key, text);
  return saved;
}

const Terms = z.object({ consent: Consent, retained_from: z.number() });
type Terms = z.infer<typeof Terms>;

/** Those of the last build. A store of the first format has none until its next. */
export function findTerms(store: Store, source: string): Promise<Terms | undefined> {
  return findJson(store, keys.terms(source), Terms);
}

export async function saveTerms(store: Store, source: string, terms: Terms): Promise<void> {
  await writeJson(store, keys.terms(source), terms);
}
