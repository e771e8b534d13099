// The versions of a data set, from what lies beside them in the store.

import * as z from "zod";
import { Version } from "../../schemas/common.ts";
import {
  Claim,
  type DatasetIndex,
  MANIFEST_FILE,
  type VersionEntry,
  Withdrawal,
} from "../../schemas/release.ts";
import { digestOf } from "../digest.ts";
import { ChangedBytes } from "../io/store/changed.ts";
import { keys } from "../io/store/layout.ts";
import { findJson, inParallel, listAll, parseStored, readJson } from "../io/store/objects.ts";
import type { Store } from "../io/store/store.ts";

const Digests = z.object({ content_digest: z.string(), release_digest: z.string() });

export function compareVersions(a: string, b: string): number {
  const [left, right] = [a, b].map((version) => version.split(".").map(Number));
  return left[0] - right[0] || left[1] - right[1] || left[2] - right[2];
}

/** Every version that is published, claimed or begun, oldest first. None of them can be given out again. */
export async function takenVersions(store: Store, dataset: string): Promise<string[]> {
  const prefix = keys.claims(dataset);
  const claimed = (await listAll(store, prefix)).map(({ key }) =>
    key.slice(prefix.length).replace(/\.json$/, ""),
  );
  const names = new Set([...claimed, ...(await store.folders(keys.dataset(dataset)))]);
  return [...names].filter((name) => Version.safeParse(name).success).sort(compareVersions);
}

export async function findClaim(store: Store, dataset: string, version: string): Promise<Claim | undefined> {
  const key = keys.claim(dataset, version);
  // As it is stored: another version of the code may have put more into it.
  const stored = await findJson(store, key, z.looseObject({ identity: z.looseObject({}) }));
  if (stored && stored.release_digest !== digestOf(stored.identity)) throw new ChangedBytes(store, key);
  return stored && parseStored(store, key, JSON.stringify(stored), Claim);
}

export function findWithdrawal(
  store: Store,
  dataset: string,
  version: string,
): Promise<Withdrawal | undefined> {
  return findJson(store, keys.withdrawal(dataset, version), Withdrawal);
}

export async function isPublished(store: Store, dataset: string, version: string): Promise<boolean> {
  return (await store.size(keys.release(dataset, version) + MANIFEST_FILE)) !== undefined;
}

/** The published versions. A withdrawn one stays listed after its files are gone, and is never the latest. */
export async function readIndex(store: Store, dataset: string): Promise<DatasetIndex> {
  const found = await inParallel(await takenVersions(store, dataset), (version) =>
    entryOf(store, dataset, version),
  );
  const versions = found.filter((entry) => entry !== undefined);
  return { dataset, latest: versions.findLast(({ withdrawal }) => !withdrawal)?.version ?? null, versions };
}

async function entryOf(store: Store, dataset: string, version: string): Promise<VersionEntry | undefined> {
  const withdrawal = (await findWithdrawal(store, dataset, version)) ?? null;
  if (!withdrawal && !(await isPublished(store, dataset, version))) return undefined;
  // A release that was copied into the store has no claim.
  const claim = await findClaim(store, dataset, version);
  const digests = claim
    ? { content_digest: claim.identity.content_digest, release_digest: claim.release_digest }
    : await readJson(store, keys.release(dataset, version) + MANIFEST_FILE, Digests);
  const signatures = await listAll(store, keys.signatures(dataset, version));
  const skip = keys.dataset(dataset).length;
  return { version, ...digests, withdrawal, signatures: signatures.map(({ key }) => key.slice(skip)).sort() };
}

/** Rewrites index.json until it is current, so that of two racing writers the last one leaves it right. */
export async function refreshIndex(store: Store, dataset: string): Promise<DatasetIndex> {
  let written: string | undefined;
  for (;;) {
    const index = await readIndex(store, dataset);
    if (digestOf(index) === written) return index;
    await store.write(keys.index(dataset), `${JSON.stringify(index, null, 2)}\n`);
    written = digestOf(index);
  }
}
