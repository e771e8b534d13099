// What all that takes the name of a release shares.

import type { Store } from "../core/io/store/store.ts";
import { assertUnedited, openRelease, type Release } from "../core/release/read/open.ts";
import { openTarget, type StoreOptions } from "./target.ts";

/** The store is opened only if it is needed, and then once: on AWS that takes a request. */
export function lazyStore(options: StoreOptions): () => Promise<Store> {
  let store: Promise<Store> | undefined;
  return () => {
    store ??= openTarget(options).then((target) => target.store);
    return store;
  };
}

export async function openNamed(reference: string, options: StoreOptions): Promise<Release> {
  const release = await openRelease(reference, lazyStore(options));
  assertUnedited(release);
  return release;
}

export function namesStore({ store, aws }: StoreOptions): boolean {
  return store !== undefined || Boolean(aws);
}

/** Where the raw files are: the store that was named, else the one that the release lies in, else ./store. */
export async function rawStoreOf({ home }: Release, options: StoreOptions): Promise<Store> {
  return home && !namesStore(options) ? home.store : (await openTarget(options)).store;
}
