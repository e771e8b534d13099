// Opens the release that a command or a library call names.

import type { Store } from "../core/io/store/store.ts";
import { assertUnedited, openRelease, type Release, withMarksOf } from "../core/release/read/open.ts";
import { isPersonal } from "../schemas/personal.ts";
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
  const getStore = lazyStore(options);
  const release = await openRelease(reference, getStore);
  assertUnedited(release);
  // A copy cannot know that an erasure has withdrawn it, but the store that built it does.
  const holdsPeople = release.manifest.sources.some((source) => source.fetched && isPersonal(source));
  return holdsPeople && !release.marksInReach ? withMarksOf(await getStore(), release) : release;
}

export function namesStore({ store, aws }: StoreOptions): boolean {
  return store !== undefined || Boolean(aws);
}

/** Where the raw files are: the store that was named, else the one that the release lies in, else ./store. */
export async function rawStoreOf({ home }: Release, options: StoreOptions): Promise<Store> {
  return home && !namesStore(options) ? home.store : (await openTarget(options)).store;
}
