// What the commands that take a RELEASE share.

import { openTarget, type StoreOptions } from "../api/target.ts";
import type { Store } from "../core/io/store/store.ts";
import { assertUnedited, describeWithdrawal, openRelease, type Release } from "../core/release/read/open.ts";
import { printNote } from "./output.ts";

/** A long job reports this often. */
const PROGRESS_MS = process.stderr.isTTY ? 2000 : 10_000;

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

export function noteWithdrawal({ name, withdrawal }: Release): void {
  if (withdrawal) printNote(`warning: ${name} ${describeWithdrawal(withdrawal)}`);
}

export function fileProgress(verb: string): (done: number, total: number) => void {
  let shown = performance.now();
  return (done, total) => {
    if (performance.now() - shown < PROGRESS_MS) return;
    shown = performance.now();
    printNote(`${verb} ${done}/${total} files`);
  };
}
