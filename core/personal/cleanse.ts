// Erases forgotten people, and events past their retention, from a source's copies and from all that was made of them.
// It can be killed anywhere: a copy's record changes last, so the next call does again what is left.
import { randomUUID } from "node:crypto";
import { LOG_KIND } from "../../schemas/personal.ts";
import { Meter } from "../digest.ts";
import { Failure, problemsOf } from "../errors.ts";
import { BadRecord } from "../io/formats/faults.ts";
import { ChangedBytes } from "../io/store/changed.ts";
import { CACHE_PREFIXES, keys } from "../io/store/layout.ts";
import { removeAll } from "../io/store/objects.ts";
import type { Store } from "../io/store/store.ts";
import { eventReader, mayTrainIn, UNREADABLE } from "../sources/reader-events/event.ts";
import { type Copy, copiesOf, dropCopy, saveCopy, storedFile } from "./copies.ts";
import { allPseudonymsOf } from "./pseudonyms.ts";
import { type PersonRecord, type Records, withRecords } from "./records.ts";
import { entomb, forgotten, joinTraces, type Traces } from "./tombstones.ts";

const USERS_KEPT = 1_000_000;
/** A file is recognised by its start, so its first record cannot lie further down. */
const MAX_FIRST_LINE = 10_000;

export type Cleansed = {
  /** The tombstones whose people were found. */
  people: string[];
  records_erased: number;
  events_expired: number;
  /** Records that could not be read, and so might have been theirs. */
  unreadable_erased: number;
  /** Copies that could not be taken apart, and so were removed whole. */
  removed: { sha256: string; file: string; reason: string }[];
};

/** With `expire`, retention is applied too. */
export async function cleanse(store: Store, source: string, expire: boolean): Promise<Cleansed> {
  const done: Cleansed = {
    people: [],
    records_erased: 0,
    events_expired: 0,
    unreadable_erased: 0,
    removed: [],
  };
  const tombstones = new Set(await forgotten(store, source));
  const pseudonymsOf = await allPseudonymsOf(store, source);
  for (const copy of await copiesOf(store, source)) {
    const before = Math.max(copy.erased_before, expire ? copy.retained_from : 0);
    if (!copy.stored || (copy.tombstones === tombstones.size && copy.erased_before === before)) continue;
    const job = { store, source, copy, before, tombstones, pseudonymsOf, done };
    await cleanseCopy(job).catch(async (error: unknown) => {
      const unfit =
        error instanceof Failure && (error instanceof ChangedBytes || /^(bad|limit)_/.test(error.code));
      if (!unfit) throw error;
      await removeDerived(store, source);
      await dropCopy(store, source, copy);
      done.removed.push({ sha256: copy.sha256, file: copy.name, reason: problemsOf(error)[0].message });
    });
    await removeUnrecorded(store, source);
  }
  return { ...done, people: [...new Set(done.people)] };
}

export async function removeDerived(store: Store, source: string): Promise<void> {
  for (const prefix of [...CACHE_PREFIXES, keys.quarantines])
    await removeAll(store, keys.home(source) + prefix);
  await removeAll(store, keys.answers(source));
}

/** Copies that have been replaced, and whatever a killed command left. */
export async function removeUnrecorded(store: Store, source: string): Promise<void> {
  const current = new Set((await copiesOf(store, source)).map(({ stored }) => stored?.key));
  await removeAll(store, keys.copies(source), (key) => current.has(key));
  await removeAll(store, keys.home(source) + keys.scratch);
}

type Job = {
  store: Store;
  source: string;
  copy: Copy;
  before: number;
  tombstones: Set<string>;
  pseudonymsOf(user: string): string[];
  done: Cleansed;
};

async function cleanseCopy(job: Job): Promise<void> {
  const { store, source, copy, before, tombstones, done } = job;
  if (!copy.stored) return;
  const key = keys.rewritten(source) + randomUUID();
  const [meter, found] = [new Meter(), new Map<string, Traces>()];
  const erased = (): number => done.records_erased + done.events_expired + done.unreadable_erased;
  const earlier = erased();
  await withRecords(store, source, storedFile(copy, copy.stored), async (records, oneShape) => {
    await store.write(key, meter.through(linesLeft(records, job, found)));
    if (!oneShape && erased() > earlier)
      throw new Failure("bad_input", "nobody can be erased from a zip of files of several shapes; unpack it");
  });
  const changed = erased() > earlier;
  if (changed) await removeDerived(store, source);
  for (const [pseudonym, traces] of found) await entomb(store, source, pseudonym, traces);
  done.people.push(...found.keys());
  const stored = changed ? { key, ...meter.read() } : copy.stored;
  await saveCopy(store, source, { ...copy, stored, tombstones: tombstones.size, erased_before: before });
}

/**
 * JSON lines, on which each record keeps its line's number where it can, so that quarantine still points at the file.
 * If no record that can be read is left, nothing is.
 */
async function* linesLeft(
  records: Records,
  job: Job,
  found: Map<string, Traces>,
): AsyncGenerator<Uint8Array> {
  const isErased = judgeFor(job, found);
  let [next, text, readable] = [1, "", false];
  for await (const batch of records) {
    for (const record of batch) {
      const { fields } = record;
      const line = readable || record.line <= MAX_FIRST_LINE ? record.line : next;
      if (fields && isErased(record)) continue;
      if (!fields && job.copy.stored?.sha256 === job.copy.sha256) job.done.unreadable_erased++;
      text += `${"\n".repeat(Math.max(0, line - next))}${JSON.stringify(fields ?? UNREADABLE)}\n`;
      next = Math.max(next, line) + 1;
      readable ||= fields !== undefined;
    }
    if (!readable) continue;
    yield Buffer.from(text);
    text = "";
  }
}

function judgeFor(job: Job, found: Map<string, Traces>): (record: PersonRecord) => boolean {
  const { copy, before, tombstones, pseudonymsOf, done } = job;
  const eventOf = copy.kind === LOG_KIND && before > 0 ? eventReader(copy.settings) : undefined;
  const graves = new Map<string, string | undefined>();
  return ({ user = "", fields = {} }) => {
    if (tombstones.size > 0 && !graves.has(user)) {
      if (graves.size === USERS_KEPT) graves.clear();
      graves.set(
        user,
        pseudonymsOf(user).find((pseudonym) => tombstones.has(pseudonym)),
      );
    }
    const grave = graves.get(user);
    if (grave) {
      const traces = tracesOf(fields, copy, pseudonymsOf(user));
      found.set(grave, joinTraces(found.get(grave) ?? traces, traces));
      done.records_erased++;
      return true;
    }
    try {
      const event = eventOf?.(fields);
      // An old pause or deletion still governs what came after it.
      if (!event || event.time >= before || ["pause", "resume", "delete"].includes(event.type)) return false;
    } catch (error) {
      // No build can use it, and nothing says how old it is.
      if (!(error instanceof BadRecord)) throw error;
    }
    done.events_expired++;
    return true;
  };
}

export function tracesOf(
  fields: NonNullable<PersonRecord["fields"]>,
  copy: Copy,
  pseudonyms: string[],
): Traces {
  const stated = copy.kind === LOG_KIND ? mayTrainIn(fields) : undefined;
  const copies = copy.stored ? [copy.stored.sha256] : [];
  return { pseudonyms, copies, may_train: stated === true, train_unstated: stated === undefined };
}
