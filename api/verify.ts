import { unopened, type Verdict, verifyRelease } from "../core/audit/verify.ts";
import { Failure } from "../core/errors.ts";
import type { Release } from "../core/release/read/open.ts";
import { openRelease, withMarksOf } from "../core/release/read/open.ts";
import { readPublicKey } from "../core/release/sign/pem.ts";
import type { PublicManifest } from "../schemas/release.ts";
import { checkerFor } from "./checker/threads.ts";
import { lazyStore, namesStore, rawStoreOf } from "./releases.ts";
import type { StoreOptions } from "./target.ts";
export type VerifyOptions = StoreOptions & {
  /** Also re-hash the store's raw files. */
  raw?: boolean;
  /** The path of a public key in PEM, with which the release must be signed. */
  key?: string;
  /** Called as each table file has been read. */
  onProgress?(done: number, total: number): void;
};

/** What the manifest would tell is absent if the release does not open. */
export type Verification = Verdict & { release: string } & Partial<
    Pick<PublicManifest, "dataset" | "version" | "content_digest" | "release_digest">
  >;

/** Audits a release without changing it. A damaged one is no error: see `ok` and `checks`. */
export async function verify(reference: string, options: VerifyOptions = {}): Promise<Verification> {
  const key = options.key === undefined ? undefined : await readPublicKey(options.key);
  const getStore = lazyStore(options);
  let release: Release;
  try {
    release = await openRelease(reference, getStore);
  } catch (error) {
    if (!(error instanceof Failure) || error.code !== "bad_release") throw error;
    return { release: reference, ...unopened(error) };
  }
  if (namesStore(options)) release = await withMarksOf(await getStore(), release);
  const rawStore = options.raw ? await rawStoreOf(release, options) : undefined;
  const verdict = await verifyRelease(release, { key, rawStore, onProgress: options.onProgress, checkerFor });
  const { dataset, version, content_digest, release_digest } = release.manifest;
  return { release: release.address, dataset, version, content_digest, release_digest, ...verdict };
}
