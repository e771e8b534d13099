import { type Measure, Meter, measure } from "../../digest.ts";
import { Failure } from "../../errors.ts";
import { ChangedBytes } from "./changed.ts";
import { keys } from "./layout.ts";
import type { Chunks, Store } from "./store.ts";

/** For less than this, listing raw/ could cost more than the reading that it spares. */
export const ONE_PASS_BYTES = 32 << 20;

export type Pin = { sha256: string; bytes?: number };

/** The way into raw/ for a pinned file: it appears after its digest has matched, or not at all. */
export async function putRaw(
  store: Store,
  pin: Pin,
  chunks: Chunks,
  key = keys.raw(pin.sha256),
): Promise<Measure> {
  const meter = new Meter();
  async function* checked(): AsyncGenerator<Uint8Array> {
    yield* meter.through(chunks);
    assertPinned(pin, meter.read());
  }
  await store.write(key, checked());
  return meter.read();
}

/**
 * Hashes a file that has no pin to match. If raw/ cannot have it yet, it is stored in the same pass where the store
 * allows that, which spares a large file a second reading. Only then does it pass through `onTheWay`.
 */
export async function measureIntoRaw(
  store: Store,
  bytes: number,
  chunks: Chunks,
  onTheWay = (same: Chunks): Chunks => same,
): Promise<Measure> {
  if (!store.writeThenName || bytes < ONE_PASS_BYTES) return measure(chunks);
  for await (const entry of store.list(keys.rawFiles)) if (entry.bytes === bytes) return measure(chunks);
  const meter = new Meter();
  await store.writeThenName(meter.through(onTheWay(chunks)), () => keys.raw(meter.read().sha256));
  return meter.read();
}

export function assertPinned(pin: Pin, found: Measure): void {
  if (found.sha256 !== pin.sha256) {
    throw new Failure(
      "checksum_mismatch",
      `checksum mismatch: expected sha256 ${pin.sha256}, found ${found.sha256} (${found.bytes} bytes)`,
      {
        hint: "Nothing was stored. If the file is meant to have changed, run `novel-feedback pin MANIFEST --update SOURCE`.",
      },
    );
  }
  if (pin.bytes !== undefined && pin.bytes !== found.bytes) {
    throw new Failure(
      "checksum_mismatch",
      `size mismatch: expected ${pin.bytes} bytes, found ${found.bytes}`,
      {
        hint: `The sha256 matches, so set \`bytes: ${found.bytes}\` in the manifest.`,
      },
    );
  }
}

export async function assertRawIntact(store: Store, sha256: string): Promise<void> {
  const key = keys.raw(sha256);
  if ((await measure(store.read(key))).sha256 !== sha256) throw new ChangedBytes(store, key);
}
