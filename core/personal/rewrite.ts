// Writes a copy again without forgotten people, and without the events that are past their retention.
import { randomUUID } from "node:crypto";
import type { Output } from "../../schemas/common.ts";
import { Meter } from "../digest.ts";
import { Failure } from "../errors.ts";
import { keys } from "../io/store/layout.ts";
import type { Store } from "../io/store/store.ts";
import { requestSpotter, UNREADABLE } from "../sources/reader-events/event-types.ts";
import { type Copy, storedFile } from "./copies.ts";
import { type PersonRecord, type Records, withRecords } from "./records.ts";
import { recordSeer, Sightings } from "./sightings.ts";
import type { Graveyard } from "./tombstones.ts";

/** A file is recognised by its start, so its first record cannot lie further down. */
const MAX_FIRST_LINE = 10_000;

export type Erased = {
  records_erased: number;
  events_expired: number;
  /** Records that could not be read, and so might have been theirs. */
  unreadable_erased: number;
};

/** `stored` is the copy as it was if nothing had to go. Nothing records it yet. */
export type Rewritten = Erased & { stored: Output; forgotten: Sightings; expired: Sightings };

type Job = { copy: Copy; stored: Output; before: number; graveyard: Graveyard };

export async function rewrite(store: Store, source: string, job: Job): Promise<Rewritten> {
  const { copy, stored } = job;
  const [key, meter] = [keys.rewritten(source) + randomUUID(), new Meter()];
  const done = {
    records_erased: 0,
    events_expired: 0,
    unreadable_erased: 0,
    stored,
    forgotten: new Sightings(),
    expired: new Sightings(),
  };
  await withRecords(store, source, storedFile(copy, stored), async (records, oneShape) => {
    await store.write(key, meter.through(linesLeft(records, job, done)));
    if (done.records_erased + done.events_expired + done.unreadable_erased === 0) return store.remove(key);
    if (!oneShape)
      throw new Failure("bad_input", "nobody can be erased from a zip of files of several shapes; unpack it");
    done.stored = { key, ...meter.read() };
  });
  return done;
}

/**
 * JSON lines, on which each record keeps its line's number where it can, so that quarantine still points at the file.
 * If no record that can be read is left, nothing is.
 */
async function* linesLeft(records: Records, job: Job, done: Rewritten): AsyncGenerator<Uint8Array> {
  const [goes, holdsRequest] = [judgeFor(job, done), requestSpotter(job.copy.settings)];
  let [next, lines, readable] = [1, "", false];
  for await (const batch of records) {
    for (const record of batch) {
      const { fields, text = "" } = record;
      const line = readable || record.line <= MAX_FIRST_LINE ? record.line : next;
      if (goes(record)) continue;
      if (!fields && job.stored.sha256 === job.copy.sha256) done.unreadable_erased++;
      // A request that cannot be read goes on stopping the build.
      const left = fields ?? (holdsRequest(text) ? { ...UNREADABLE, event_type: "delete" } : UNREADABLE);
      lines += `${"\n".repeat(Math.max(0, line - next))}${JSON.stringify(left)}\n`;
      next = Math.max(next, line) + 1;
      readable ||= fields !== undefined;
    }
    if (!readable) continue;
    yield Buffer.from(lines);
    lines = "";
  }
}

function judgeFor({ copy, before, graveyard }: Job, done: Rewritten): (record: PersonRecord) => boolean {
  const see = recordSeer(copy);
  return ({ user, fields }) => {
    if (!fields) return false;
    if (user !== undefined && graveyard.graveOf(user)) {
      done.forgotten.note(user, see(fields));
      done.records_erased++;
      return true;
    }
    const seen = before > 0 ? see(fields) : undefined;
    // An old pause or deletion still governs what came after it.
    if (seen && seen.time < before && !seen.isRequest) {
      if (user !== undefined) done.expired.note(user, seen);
      done.events_expired++;
      return true;
    }
    // No build uses the events of nobody signed in, and they may be this person's own from before they did.
    return user === undefined;
  };
}
