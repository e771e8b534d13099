// Splits a large local file in the pass that hashes and stores it, so that its split task need not read it again.
import type { Measure } from "../digest.ts";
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

  /** `all` are the `bytes` of the file, on their way into raw/. */
  through(all: Chunks, bytes: number): Chunks {
    const { chunks, seen } = tapped(all, async (read) => {
      const { splitIntoRanges } = await import("../sources/ingest/split.ts");
      return splitIntoRanges({ ...this.file, bytes, sha256: "" }, read);
    });
    this.#result = seen;
    return chunks;
  }

  /** Stores the result as the task would, now that the file is in raw/ and its key is known. */
  async save({ sha256, bytes }: Measure): Promise<void> {
    const split = await this.#result;
    if (!split) return;
    const parts = split.parts.map((part) => ({ ...part, key: keys.raw(sha256) }));
    const key = taskKey(SPLIT, this.code, identityOfTask({ input: { ...this.file, sha256, bytes } }));
    await markFinished(this.store, keys.task(SPLIT, key), { result: { ...split, parts }, outputs: [] });
  }
}
