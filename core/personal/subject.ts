// All that a source's copies hold on one person.
import type { Fields } from "../io/formats/fields.ts";
import type { Store } from "../io/store/store.ts";
import { tracesOf } from "./cleanse.ts";
import { copiesOf, storedFile } from "./copies.ts";
import { allPseudonymsOf } from "./pseudonyms.ts";
import { withRecords } from "./records.ts";
import { findTombstone, joinTraces, noTraces, type Traces } from "./tombstones.ts";

export type Held = {
  traces: Traces;
  forgotten_at: string | null;
  records: { file: string; line: number; record: Fields }[];
};

export async function heldOn(store: Store, source: string, user: string): Promise<Held> {
  const pseudonyms = (await allPseudonymsOf(store, source))(user);
  const held: Held = { traces: noTraces(pseudonyms), forgotten_at: null, records: [] };
  for (const pseudonym of pseudonyms) {
    const tombstone = await findTombstone(store, source, pseudonym);
    held.forgotten_at ??= tombstone?.forgotten_at ?? null;
    if (tombstone) held.traces = joinTraces(held.traces, tombstone);
  }
  for (const copy of await copiesOf(store, source)) {
    if (!copy.stored) continue;
    await withRecords(store, source, storedFile(copy, copy.stored), async (records) => {
      for await (const batch of records) {
        for (const { line, fields = {} } of batch.filter((record) => record.user === user)) {
          held.records.push({ file: copy.name, line, record: fields });
          held.traces = joinTraces(held.traces, tracesOf(fields, copy, pseudonyms));
        }
      }
    });
  }
  return held;
}
