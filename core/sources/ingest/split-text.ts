// Cuts one file that is no archive into parts.
import { blocksOf } from "../../io/formats/blocks.ts";
import { evenChunks, readAhead, skipBytes } from "../../io/formats/chunks.ts";
import { MIB, withinOneNovel } from "../../io/formats/limits.ts";
import { advance, START } from "../../io/formats/positions.ts";
import { byteOrderMarkLength, type Reading } from "../../io/formats/sniff.ts";
import type { Chunks, Range } from "../../io/store/store.ts";
import type { Workspace } from "../../io/store/workspace.ts";
import type { Kind } from "../kind.ts";
import { loadKind } from "../kinds.ts";
import type { Layout, RawFile, SplitResult } from "../parsed.ts";
import { type Decoded, withText } from "./decoded.ts";
import { rangeParts, storedParts } from "./parts.ts";
import { type Recognised, recognise } from "./recognise.ts";

export type SplitOptions = {
  /** In place of the kind's own size of a part. No result but the list of parts depends on it. */
  partBytes?: number;
  /** Asked after each part that had to be stored. If true, the split throws `Paused`. */
  shouldPause?(): boolean;
};

/** Where the bytes are: under a `key` of their own, or in an archive, and then `prefix` tells their parts from others. */
export type Origin = { read(range?: Range): Chunks; key?: string; prefix?: string };

/** Without a `workspace`, it fails if the parts would have to be stored. */
export async function splitText(
  file: RawFile,
  { read, key, prefix = "" }: Origin,
  workspace: Workspace | undefined,
  options: SplitOptions,
): Promise<SplitResult> {
  const kind = await loadKind(file.kind);
  return withText({ ...file, read, prose: "parseText" in kind }, async (decoded) => {
    const { text, head, found } = decoded;
    const { reading, shape, idSet, nested, partBytes, settled } = await identify(
      kind,
      file,
      decoded,
      options,
    );
    const { syntax, delimiter, columns, start, titleRows } = reading;
    const skipped = titleRows > 0 ? [`Rows above the header were skipped: ${titleRows}.`] : [];
    const notes = [...found.notes, ...skipped, ...(nested?.notes ?? [])];
    const layout: Layout = { ...found, shape, syntax, delimiter, columns, id_set: idSet, ...settled, notes };

    const all = readAhead((nested?.text ?? text)());
    const limited = partBytes === Number.POSITIVE_INFINITY ? withinOneNovel(all) : all;
    // The header is skipped last, so that chunks stay as they were read and need no copying.
    const chunks = skipBytes(evenChunks(limited, Math.min(MIB, partBytes)), start);
    const blocks = blocksOf(chunks, reading, advance(START, head.subarray(0, start)));
    if (key && decoded.unchanged && !nested)
      return { layout, parts: await rangeParts(blocks, partBytes, key) };
    if (!workspace) throw new Error("the parts of this file must be stored");
    const parts = await storedParts(
      blocks,
      partBytes,
      workspace,
      prefix + found.encoding,
      options.shouldPause,
    );
    return { layout, parts };
  });
}

async function identify(
  kind: Kind,
  file: RawFile,
  { head, text }: Decoded,
  options: SplitOptions,
): Promise<Omit<Recognised, "shape"> & { shape: string; partBytes: number }> {
  if ("parseText" in kind) {
    const reading: Reading = {
      syntax: "text",
      delimiter: "",
      columns: [],
      start: byteOrderMarkLength(head),
      titleRows: 0,
    };
    return { reading, shape: "text", idSet: "", partBytes: Number.POSITIVE_INFINITY };
  }
  const { shape, ...found } = await recognise(kind, head, text, file.settings);
  const partBytes = shape.oneNovel ? Number.POSITIVE_INFINITY : (options.partBytes ?? kind.partBytes);
  return { ...found, shape: shape.name, partBytes };
}
