// All that is left of a person who was forgotten: enough to keep them out, and to find the releases that drew on them.
import * as z from "zod";
import { Sha256 } from "../../schemas/common.ts";
import { keys } from "../io/store/layout.ts";
import { findJson, inParallel, listAll, readJson, writeJson } from "../io/store/objects.ts";
import type { Store } from "../io/store/store.ts";
import { allPseudonymsOf, type Names } from "./pseudonyms.ts";

/** What the copies say of a person. */
const Traces = z.object({
  pseudonyms: z.array(z.string()),
  former: z.array(z.string()).default([]),
  /** The digests of the stored copies that held them, and of those that held their `delete` event. */
  copies: z.array(Sha256),
  deleted_in: z.array(Sha256).default([]),
  /** Whether a record of theirs allowed training, and whether one left that to the source's `consent`. */
  may_train: z.boolean(),
  train_unstated: z.boolean(),
  /** The day of their last event, as its end in epoch milliseconds. */
  last_seen: z.number().default(Number.MAX_SAFE_INTEGER),
});
export type Traces = z.infer<typeof Traces>;

export const Tombstone = z.object({
  forgotten_at: z.iso.datetime(),
  ...Traces.shape,
  /** Absent in the first format, whose tombstone for `1100` may be that of `1.100`. */
  format: z.literal(2).optional(),
  /** Their records are erased and their releases withdrawn. No release since has held them. */
  settled: z.boolean().default(false),
});
export type Tombstone = z.infer<typeof Tombstone>;

export function noTraces({ pseudonyms, former }: Names): Traces {
  return {
    pseudonyms,
    former,
    copies: [],
    deleted_in: [],
    may_train: false,
    train_unstated: false,
    last_seen: 0,
  };
}

export function joinTraces(all: Traces[]): Traces {
  const union = (name: "pseudonyms" | "former" | "copies" | "deleted_in"): string[] => [
    ...new Set(all.flatMap((one) => one[name])),
  ];
  return {
    pseudonyms: union("pseudonyms"),
    former: union("former"),
    copies: union("copies"),
    deleted_in: union("deleted_in"),
    may_train: all.some(({ may_train }) => may_train),
    train_unstated: all.some(({ train_unstated }) => train_unstated),
    last_seen: all.reduce((last, { last_seen }) => Math.max(last, last_seen), 0),
  };
}

/** Whether what read these copies used a person. If it met their `delete` event, it left them out. */
export function wasReadIn(read: string[]): (person: Traces) => boolean {
  const digests = new Set(read);
  const wasRead = (copy: string): boolean => digests.has(copy);
  return ({ copies, deleted_in }) => copies.some(wasRead) && !deleted_in.some(wasRead);
}

const keyOf = (source: string, pseudonym: string): string => `${keys.tombstones(source)}${pseudonym}.json`;

/** A grave is the pseudonym that a tombstone is stored under. */
export type Graveyard = {
  tombstones: Map<string, Tombstone>;
  namesOf(user: string): Names;
  graveOf(user: string): string | undefined;
};

const USERS_KEPT = 1_000_000;

export async function openGraveyard(store: Store, source: string): Promise<Graveyard> {
  const prefix = keys.tombstones(source);
  const found = (await listAll(store, prefix)).map(({ key }) => key).sort();
  const tombstones = new Map(
    await inParallel(
      found,
      async (key) =>
        [key.slice(prefix.length, -".json".length), await readJson(store, key, Tombstone)] as const,
    ),
  );
  const [namesOf, graves] = [await allPseudonymsOf(store, source), new Map<string, string | undefined>()];
  function graveOf(user: string): string | undefined {
    if (tombstones.size > 0 && !graves.has(user)) {
      if (graves.size === USERS_KEPT) graves.clear();
      const { pseudonyms, former } = namesOf(user);
      const isFirstFormat = (name: string): boolean => tombstones.has(name) && !tombstones.get(name)?.format;
      graves.set(user, pseudonyms.find((name) => tombstones.has(name)) ?? former.find(isFirstFormat));
    }
    return graves.get(user);
  }
  return { tombstones, namesOf, graveOf };
}

/** Makes the tombstone, or adds to one that is not settled. */
export async function entomb(store: Store, source: string, grave: string, traces: Traces): Promise<void> {
  const earlier = await findJson(store, keyOf(source, grave), Tombstone);
  if (earlier?.settled) return;
  await writeJson(store, keyOf(source, grave), {
    ...(earlier ?? { forgotten_at: new Date().toISOString(), format: 2, settled: false }),
    ...joinTraces([earlier ?? traces, traces]),
  });
}

export async function markSettled(
  store: Store,
  source: string,
  grave: string,
  tombstone: Tombstone,
): Promise<void> {
  await writeJson(store, keyOf(source, grave), { ...tombstone, settled: true });
}
