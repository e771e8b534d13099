// The store as a task or a plan sees it: what it reads is compared with the digest from when that was written.

import * as z from "zod";
import { Count, Sha256 } from "../../../schemas/common.ts";
import { Meter } from "../../digest.ts";
import { Transient } from "../../errors.ts";
import { ChangedBytes } from "./changed.ts";
import { isCached, keys } from "./layout.ts";
import { type Body, type Entry, isNotFound, type Range, type Store } from "./store.ts";

/** The digest of an object or, with `start` and `end`, of that range of it. */
const Recorded = z.object({
  key: z.string(),
  sha256: Sha256,
  start: Count.optional(),
  end: Count.optional(),
});
type Expected = { key: string; sha256: string; range?: Range };

export class CheckedStore implements Store {
  readonly #store: Store;
  readonly #unrecorded: string[];
  readonly #expected = new Map<string, Expected>();
  /** All that has been read from, and whether its digest has matched yet. */
  readonly #matched = new Map<Expected, boolean>();

  /** `ownFolder` is the task's: what an earlier call left there has no digest yet, so the task must check it. */
  constructor(store: Store, ownFolder?: string) {
    this.#store = store;
    // Staged pieces are checked together, against the pin.
    this.#unrecorded = ownFolder ? [keys.staging, ownFolder] : [keys.staging];
  }

  /** Learns the digest of every `Output` and `Part` in a JSON value, such as a task's input. */
  expect(value: unknown): this {
    if (typeof value !== "object" || value === null) return this;
    const recorded = "key" in value ? Recorded.safeParse(value).data : undefined;
    if (recorded) {
      const { key, sha256, start, end } = recorded;
      const range = start === undefined || end === undefined ? undefined : { start, end };
      this.#expected.set(nameOf(key, range), { key, sha256, range });
    }
    for (const inner of Object.values(value)) this.expect(inner);
    return this;
  }

  /** Bytes can be trusted once they have been read to their end, or `settle` has returned. */
  async *read(key: string, range?: Range): AsyncGenerator<Uint8Array> {
    const exact = range && this.#expected.get(nameOf(key, range));
    const expected = exact ?? this.#whole(key);
    if (expected && !this.#matched.has(expected)) this.#matched.set(expected, false);
    yield* expected && (exact || !range) ? this.#checked(expected) : this.#store.read(key, range);
  }

  /** Checks what was read only in part: by a reader that stopped early, or in a range with no digest of its own. */
  async settle(): Promise<void> {
    for (const [expected, matched] of this.#matched) {
      if (!matched) for await (const _ of this.#checked(expected));
    }
  }

  /** A reader may fail on changed bytes before it reaches their end. Then they are the error to report. */
  async settleOnFailure<T>(work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof ChangedBytes || error instanceof Transient)) await this.settle();
      throw error;
    }
  }

  #whole(key: string): Expected | undefined {
    if (key.startsWith(keys.rawFiles) && !this.#expected.has(key))
      this.#expected.set(key, { key, sha256: key.slice(keys.rawFiles.length) });
    const expected = this.#expected.get(key);
    if (expected || !isCached(key) || this.#unrecorded.some((prefix) => key.startsWith(prefix)))
      return expected;
    throw new Error(`${key} was read without its digest: put its Output in the task's input`);
  }

  /** The last chunk is held back until the digest has matched, so no reader sees the end of changed bytes. */
  async *#checked(expected: Expected): AsyncGenerator<Uint8Array> {
    const { key, range, sha256 } = expected;
    const meter = new Meter();
    let held: Uint8Array | undefined;
    try {
      for await (const chunk of meter.through(this.#store.read(key, range))) {
        if (held) yield held;
        held = chunk;
      }
    } catch (error) {
      throw isNotFound(error) && isCached(key) ? new ChangedBytes(this, key, "has gone") : error;
    }
    if (meter.read().sha256 !== sha256) throw new ChangedBytes(this, key);
    this.#matched.set(expected, true);
    if (held) yield held;
  }

  address(key: string): string {
    return this.#store.address(key);
  }

  size(key: string): Promise<number | undefined> {
    return this.#store.size(key);
  }

  write(key: string, body: Body, options?: { once?: boolean }): Promise<boolean> {
    return this.#store.write(key, body, options);
  }

  list(prefix: string): AsyncIterable<Entry> {
    return this.#store.list(prefix);
  }

  folders(prefix: string): Promise<string[]> {
    return this.#store.folders(prefix);
  }

  remove(key: string): Promise<void> {
    return this.#store.remove(key);
  }
}

function nameOf(key: string, range?: Range): string {
  return range ? `${key}:${range.start}-${range.end}` : key;
}
