// Who was in the copies that releases and models read, after those copies have been written again or removed.
import { randomUUID } from "node:crypto";
import * as z from "zod";
import { Sha256 } from "../../schemas/common.ts";
import { personKey } from "../../schemas/personal.ts";
import { keys } from "../io/store/layout.ts";
import { listAll, readJson, writeJson } from "../io/store/objects.ts";
import type { Store } from "../io/store/store.ts";
import { releasesOfSource } from "../release/of-source.ts";
import type { Copy } from "./copies.ts";
import { modelsOf } from "./models.ts";
import { pseudonymsOf } from "./pseudonyms.ts";
import type { Sightings } from "./sightings.ts";
import { joinTraces, type Traces } from "./tombstones.ts";

/**
 * It gives the digests that a file's copy had when a release or a model read it. Erasure only takes records away, so
 * whoever is in the copy now was in all of those.
 */
export async function versionsRead(
  store: Store,
  source: string,
  copies: Copy[],
): Promise<(copy: Copy) => string[]> {
  const read = new Map<string, Set<string>>();
  const note = (file: string, stored: string): unknown =>
    read.set(file, (read.get(file) ?? new Set<string>()).add(stored));
  for (const { source: entry } of await releasesOfSource(store, source))
    for (const { sha256 = "", stored_sha256 = sha256 } of entry.files) note(sha256, stored_sha256);
  const models = await modelsOf(store, source);
  for (const { files = [], copies } of models)
    for (const [at, file] of files.entries()) note(file, copies[at]);

  // A model's record of the first format does not say which file a copy was of, so one that is gone may be of any.
  const unsaid = new Set(models.flatMap(({ files, copies }) => (files ? [] : copies)));
  for (const { sha256, stored } of copies) {
    for (const known of [sha256, stored?.sha256 ?? sha256, ...(read.get(sha256) ?? [])])
      if (unsaid.delete(known)) note(sha256, known);
  }
  return ({ sha256, stored }) => [...(read.get(sha256) ?? []), ...(stored?.sha256 === sha256 ? [] : unsaid)];
}

/** For each person, by the start of their pseudonym: `may_train`, `train_unstated` and `last_seen`. */
const Roster = z.object({
  copies: z.array(Sha256),
  people: z.record(z.string(), z.tuple([z.boolean(), z.boolean(), z.number()])),
});

const shortened = (pseudonym: string): string => pseudonym.slice(2, 18);

/** For people whose records go with no tombstone: past their retention, or in a file that was replaced. */
export async function saveRoster(
  store: Store,
  source: string,
  copy: Copy,
  versions: string[],
  people: Sightings,
): Promise<void> {
  const teachers = [...people].filter(([, { may_train, train_unstated }]) => may_train || train_unstated);
  if (versions.length === 0 || teachers.length === 0) return;
  const pseudonymOf = await pseudonymsOf(store, copy.secret);
  const entries = teachers.map(([user, seen]) => [
    shortened(pseudonymOf(personKey(user))),
    [seen.may_train, seen.train_unstated, seen.last_seen],
  ]);
  await writeJson(store, `${keys.rosters(source)}${randomUUID()}.json`, {
    copies: versions,
    people: Object.fromEntries(entries),
  });
}

/** Each person's traces, with what the rosters add. */
export async function withRosters(store: Store, source: string, people: Traces[]): Promise<Traces[]> {
  const found = people.map((person) => [person]);
  for (const { key } of await listAll(store, keys.rosters(source))) {
    const roster = await readJson(store, key, Roster);
    for (const [at, person] of people.entries()) {
      const entry = person.pseudonyms.map((name) => roster.people[shortened(name)]).find(Boolean);
      if (entry)
        found[at].push({
          ...person,
          copies: roster.copies,
          may_train: entry[0],
          train_unstated: entry[1],
          last_seen: entry[2],
        });
    }
  }
  return found.map(joinTraces);
}
