// Split and parse for one file, with no state machine and nothing left behind.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { digestOf } from "../../digest.ts";
import { FolderStore } from "../../io/store/folder.ts";
import { zoneOf } from "../../io/store/layout.ts";
import type { Chunks, Range, Store } from "../../io/store/store.ts";
import { Workspace } from "../../io/store/workspace.ts";
import { type NovelWithText, readNovelsWithText } from "../novel-parts.ts";
import type { ParseResult, RawFile, SplitResult } from "../parsed.ts";
import { parsePart } from "./parse.ts";
import { type SplitOptions, splitFile } from "./split.ts";

/** Gives the bytes of a raw file, or a range of them, wherever it lies. */
export type RawReader = (range?: Range) => Chunks;

/** A temporary folder, in which one raw file seems to lie without having been copied. */
export class ScratchStore extends FolderStore {
  private constructor(
    root: string,
    private readonly readRaw: RawReader,
  ) {
    super(root);
  }

  static async create(readRaw: RawReader): Promise<ScratchStore> {
    return new ScratchStore(await mkdtemp(join(tmpdir(), "novel-feedback-")), readRaw);
  }

  override async *read(key: string, range?: Range): AsyncGenerator<Uint8Array> {
    yield* zoneOf(key) === "raw" ? this.readRaw(range) : super.read(key, range);
  }

  discard(): Promise<void> {
    return rm(this.address(""), { recursive: true, force: true });
  }
}

export async function inWorkspace<T>(
  store: Store,
  folder: string,
  work: (workspace: Workspace) => Promise<T>,
): Promise<T> {
  const workspace = new Workspace(store, folder);
  try {
    return await work(workspace);
  } finally {
    await workspace.abandon();
  }
}

/** How a file that is in no store would be split. */
export async function splitOnly(file: RawFile, read: RawReader): Promise<SplitResult> {
  const store = await ScratchStore.create(read);
  return inWorkspace(store, "split/", (workspace) => splitFile(file, workspace)).finally(() =>
    store.discard(),
  );
}

export type Ingested = SplitResult & { results: ParseResult[] };

/** Does to a file in `store`'s raw/ what a build's split and parse tasks do. */
export async function ingestFile(store: Store, file: RawFile, options?: SplitOptions): Promise<Ingested> {
  const id = digestOf(file);
  const { layout, parts } = await inWorkspace(store, `split/${id}/`, (workspace) =>
    splitFile(file, workspace, options),
  );
  const results: ParseResult[] = [];
  for (const part of parts) {
    const key = `${id}-${part.index}`;
    results.push(
      await inWorkspace(store, `parse/${key}/`, (workspace) =>
        parsePart({ file, layout, part }, workspace, key),
      ),
    );
  }
  return { layout, parts, results };
}

/** A raw file's novels, in the file's order, each with the text of its chapters. */
export async function* novelsWithText(file: RawFile, readRaw: RawReader): AsyncGenerator<NovelWithText> {
  const store = await ScratchStore.create(readRaw);
  try {
    for (const { novels } of (await ingestFile(store, file)).results)
      if (novels) yield* readNovelsWithText(store, novels);
  } finally {
    await store.discard();
  }
}
