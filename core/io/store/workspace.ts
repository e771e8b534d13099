import { PassThrough } from "node:stream";
import type { Output } from "../../../schemas/common.ts";
import { Meter } from "../../digest.ts";
import { type Body, chunksOf, type Store } from "./store.ts";

/** An output that is written piece by piece. It appears only when `close` succeeds. */
export type Sink = { write(chunk: Uint8Array): Promise<void>; close(): Promise<Output> };

const SINK_CHUNKS = 4;

/** Where one task writes. It notes every output, so that the task is reused only while they all exist. */
export class Workspace {
  readonly outputs: Output[] = [];
  readonly #open = new Map<PassThrough, Promise<unknown>>();

  constructor(
    readonly store: Store,
    readonly folder: string,
  ) {}

  save(name: string, body: Body): Promise<Output> {
    return this.saveAt(this.folder + name, body);
  }

  /** For an output that lives outside the task's folder, as quarantined records do. */
  async saveAt(key: string, body: Body): Promise<Output> {
    const meter = new Meter();
    await this.store.write(key, meter.through(chunksOf(body)));
    const output = { key, ...meter.read() };
    this.dependOn(output);
    return output;
  }

  /** Makes reuse depend on an object that was stored some other way. */
  dependOn(output: Output): void {
    this.outputs.push(output);
  }

  open(name: string): Sink {
    return this.openAt(this.folder + name);
  }

  openAt(key: string): Sink {
    // Object mode hands chunks on as they are; byte mode would join and copy them.
    const pipe = new PassThrough({ objectMode: true, highWaterMark: SINK_CHUNKS });
    pipe.on("error", () => undefined);
    const saved = this.saveAt(key, pipe);
    let failure: { error: unknown } | undefined;
    let wake = (): void => undefined;
    pipe.on("drain", () => wake());
    const settled = saved.catch((error: unknown) => {
      failure = { error };
      wake();
    });
    this.#open.set(pipe, settled);
    return {
      write: async (chunk) => {
        if (!failure && !pipe.write(chunk)) await new Promise<void>((resolve) => (wake = resolve));
        if (failure) throw failure.error;
      },
      close: () => {
        this.#open.delete(pipe);
        pipe.end();
        return saved;
      },
    };
  }

  /** Drops every sink that was not closed, so that a failed task leaves no half-written object. */
  async abandon(): Promise<void> {
    for (const pipe of this.#open.keys()) pipe.destroy(new Error("the task ended before this output did"));
    await Promise.all(this.#open.values());
    this.#open.clear();
  }
}
