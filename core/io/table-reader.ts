import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import type { Chunks } from "./store/store.ts";

export async function* gunzipped(chunks: Chunks): AsyncGenerator<Uint8Array> {
  // An error on either side destroys the last stream with it, so it surfaces in the loop that reads.
  yield* pipeline(Readable.from(chunks), createGunzip({ chunkSize: 1 << 18 }), () => undefined);
}
