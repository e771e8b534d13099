// All that is left of a person who was forgotten: enough to keep them out, and to find the releases that drew on them.
import * as z from "zod";
import { Sha256 } from "../../schemas/common.ts";
import { keys } from "../io/store/layout.ts";
import { findJson, listAll, writeJson } from "../io/store/objects.ts";
import type { Store } from "../io/store/store.ts";

export const Tombstone = z.object({
  forgotten_at: z.iso.datetime(),
  pseudonyms: z.array(z.string()),
  /** The digests of the stored copies that held them. */
  copies: z.array(Sha256),
  /** Whether a record of theirs allowed training, and whether one left that to the source's `consent`. */
  may_train: z.boolean(),
  train_unstated: z.boolean(),
});
export type Tombstone = z.infer<typeof Tombstone>;

/** What the copies say of a person. */
export type Traces = Omit<Tombstone, "forgotten_at">;

export function noTraces(pseudonyms: string[]): Traces {
  return { pseudonyms, copies: [], may_train: false, train_unstated: false };
}

export function joinTraces(a: Traces, b: Traces): Traces {
  return {
    pseudonyms: [...new Set([...a.pseudonyms, ...b.pseudonyms])],
    copies: [...new Set([...a.copies, ...b.copies])],
    may_train: a.may_train || b.may_train,
    train_unstated: a.train_unstated || b.train_unstated,
  };
}

const keyOf = (source: string, pseudonym: string): string => `${keys.tombstones(source)}${pseudonym}.json`;

/** The pseudonyms that have a tombstone, in order. */
export async function forgotten(store: Store, source: string): Promise<string[]> {
  const prefix = keys.tombstones(source);
  return (await listAll(store, prefix)).map(({ key }) => key.slice(prefix.length, -".json".length)).sort();
}

export function findTombstone(
  store: Store,
  source: string,
  pseudonym: string,
): Promise<Tombstone | undefined> {
  return findJson(store, keyOf(source, pseudonym), Tombstone);
}

/** Makes the tombstone, or adds to it. */
export async function entomb(store: Store, source: string, pseudonym: string, traces: Traces): Promise<void> {
  const earlier = await findTombstone(store, source, pseudonym);
  const forgotten_at = earlier?.forgotten_at ?? new Date().toISOString();
  await writeJson(store, keyOf(source, pseudonym), {
    forgotten_at,
    ...joinTraces(earlier ?? traces, traces),
  });
}
