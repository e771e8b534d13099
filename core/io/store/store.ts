import { Failure } from "../../errors.ts";

/** Whoever is given a chunk may keep it, so a source must not reuse its buffer. */
export type Chunks = AsyncIterable<Uint8Array>;
export type Body = string | Uint8Array | Chunks;

/** From `start` up to, but not including, `end`. */
export type Range = { start: number; end: number };

export type Entry = { key: string; bytes: number; modified: Date };

export interface Store {
  /** Where a key or prefix is, as a person would type it: a path or an s3:// address. */
  address(key: string): string;
  /** The object's size, or undefined if there is none. */
  size(key: string): Promise<number | undefined>;
  /** Fails with `not_found` when first read from, if there is no such object. */
  read(key: string, range?: Range): Chunks;
  /**
   * Atomic: if `body` throws or the process dies, no object appears. A write-once key (see layout.ts),
   * or any key with `once`, is never replaced; the answer is false when it was there already.
   */
  write(key: string, body: Body, options?: { once?: boolean }): Promise<boolean>;
  /** As `write` of a write-once key that is known only when `body` has ended. S3 must know a key first. */
  writeThenName?(body: Chunks, keyOf: () => string): Promise<boolean>;
  /** Every object under a prefix that ends in "/", in no fixed order. */
  list(prefix: string): AsyncIterable<Entry>;
  /** The names of the folders directly under a prefix that ends in "/". */
  folders(prefix: string): Promise<string[]>;
  /** Refuses keys under raw/, quarantine/ and releases/. A missing key is no error. */
  remove(key: string): Promise<void>;
  /** Removes a key or a whole prefix, even a permanent one. Only for an unpublished version; a bucket forbids it. */
  erase?(key: string): Promise<void>;
}

export function chunksOf(body: Body): Chunks | Iterable<Uint8Array> {
  if (typeof body === "string") return [Buffer.from(body)];
  return body instanceof Uint8Array ? [body] : body;
}

export function notFound(address: string): Failure {
  return new Failure("not_found", `${address} does not exist`);
}

export function isNotFound(error: unknown): boolean {
  return error instanceof Failure && error.code === "not_found";
}
