// Splits a large local file in the pass that hashes and stores it, so that its split task need not read it again.
import { tapped } from "../io/formats/tap.ts";
import { keys } from "../io/store/layout.ts";
import type { Chunks, Store } from "../io/store/store.ts";
import type { RawFile, SplitResult } from "../sources/parsed.ts";
import { SPLIT } from "../stages/split/stage.ts";
import { markFinished, taskKey } from "./cache.ts";
import type { Code } from "./code.ts";
import { identityOfTask } from "./task-list.ts";

/** Only plain text can be split so. Any other file, and any fault in one, is left to the task. */
export class EarlySplit {
  #result: Promise<SplitResult | undefined> | undefined;

  constructor(
    private readonly store: Store,
    private readonly code: Code,
    private readonly file: Pick<RawFile, "kind" | "name" | "settings">,
  ) {}

  /** `all` are the `bytes` of the file, on their way into the store. */
  through(all: Chunks, bytes: number): Chunks {
    const { chunks, seen } = tapped(all, async (read) => {
      const { splitIntoRanges } = await import("../sources/ingest/split.ts");
      return splitIntoRanges({ ...this.file, bytes, sha256: "" }, read);
    });
    this.#result = seen;
    return chunks;
  }

  /** Stores the result as the task would, now that the file is stored. A personal source's copy has a `key` of its own. */
  async save(stored: Pick<RawFile, "sha256" | "bytes" | "key">, personal?: string): Promise<void> {
    const split = await this.#result;
    if (!split) return;
    const parts = split.parts.map((part) => ({ ...part, key: stored.key ?? keys.raw(stored.sha256) }));
    const key = taskKey(SPLIT, this.code, identityOfTask({ input: { ...this.file, ...stored } }));
    await markFinished(this.store, keys.task(SPLIT, key, personal), {
      result: { ...split, parts },
      outputs: [],
    });
  }
}
