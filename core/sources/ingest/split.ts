import { type Block, blocksOf } from "../../io/formats/blocks.ts";
import { evenChunks, headOf, readAhead, skipBytes } from "../../io/formats/chunks.ts";
import { EncodingInDoubt, guessEncoding, whileUtf8 } from "../../io/formats/encoding-guess.ts";
import { statedEncoding, toUtf8, UTF8 } from "../../io/formats/encodings.ts";
import { inflate, isGzip } from "../../io/formats/gzip.ts";
import { MAX_NOVEL_BYTES, MIB, novelTooLarge } from "../../io/formats/limits.ts";
import { assertNoKnownMistake, assertText } from "../../io/formats/not-data.ts";
import { advance, CR, LF, START, withLineFeeds } from "../../io/formats/positions.ts";
import { byteOrderMarkLength, type Reading } from "../../io/formats/sniff.ts";
import { keys } from "../../io/store/layout.ts";
import type { Chunks, Range } from "../../io/store/store.ts";
import type { Workspace } from "../../io/store/workspace.ts";
import { loadKind } from "../kinds.ts";
import type { Layout, RawFile, SplitResult } from "../parsed.ts";
import { rangeParts, storedParts } from "./parts.ts";
import { type Recognised, recognise } from "./recognise.ts";

const HEAD_BYTES = MIB;

export type SplitOptions = {
  /** In place of the kind's own size of a part. No result but the list of parts depends on it. */
  partBytes?: number;
  /** Asked after each part that had to be stored. If true, the split throws `Paused`. */
  shouldPause?(): boolean;
};

/** Finds how a raw file is written, and cuts it into parts of whole records. */
export async function splitFile(
  file: RawFile,
  workspace: Workspace,
  options: SplitOptions = {},
): Promise<SplitResult> {
  const raw = (range?: Range): Chunks => workspace.store.read(keys.raw(file.sha256), range);
  const rawHead = await headOf(raw(), HEAD_BYTES);
  const gzip = isGzip(rawHead);
  const bytes = gzip ? (): Chunks => inflate(raw, file.bytes) : raw;
  const head = gzip ? await headOf(bytes(), HEAD_BYTES) : rawHead;
  assertNoKnownMistake(head);
  const splitAs = (encoding: string, from: () => Chunks, notes: string[] = []): Promise<SplitResult> =>
    splitText(file, from, { gzip, encoding, notes }, workspace, options);

  const stated = statedEncoding(head, file.settings.encoding);
  if (stated) return splitAs(stated, bytes);
  // The first byte beyond ASCII may be the file's last, so UTF-8 is tried rather than the file read twice.
  return splitAs(UTF8, () => whileUtf8(bytes())).catch(async (error: unknown) => {
    if (!(error instanceof EncodingInDoubt)) throw error;
    const { encoding, notes } = await guessEncoding(bytes());
    return splitAs(encoding, bytes, notes);
  });
}

async function splitText(
  file: RawFile,
  bytes: () => Chunks,
  found: Pick<Layout, "gzip" | "encoding" | "notes">,
  workspace: Workspace,
  options: SplitOptions,
): Promise<SplitResult> {
  const decoded = found.encoding === UTF8 ? bytes : (): Chunks => toUtf8(bytes(), found.encoding);
  const decodedHead = await headOf(decoded(), HEAD_BYTES);
  assertText(decodedHead);
  const classicMac = decodedHead.includes(CR) && !decodedHead.includes(LF);
  const text = classicMac ? (): Chunks => withLineFeeds(decoded()) : decoded;
  const head = classicMac ? await headOf(text(), HEAD_BYTES) : decodedHead;

  const { reading, shape, idSet, nested, partBytes } = await identify(file, head, text, options);
  const { syntax, delimiter, columns, start, titleRows } = reading;
  const skipped = titleRows > 0 ? [`Rows above the header were skipped: ${titleRows}.`] : [];
  const notes = [...found.notes, ...skipped, ...(nested?.notes ?? [])];
  const layout: Layout = { ...found, shape, syntax, delimiter, columns, id_set: idSet, notes };

  // The header is skipped last, so that chunks stay as they were read and need no copying.
  const chunks = skipBytes(evenChunks(readAhead((nested?.text ?? text)()), Math.min(MIB, partBytes)), start);
  const all = blocksOf(chunks, reading, advance(START, head.subarray(0, start)));
  const blocks = partBytes === Number.POSITIVE_INFINITY ? withinOneNovel(all) : all;
  const inPlace = !found.gzip && found.encoding === UTF8 && !classicMac && !nested;
  const parts = inPlace
    ? await rangeParts(blocks, partBytes, keys.raw(file.sha256))
    : await storedParts(blocks, partBytes, workspace, found.encoding, options.shouldPause);
  return { layout, parts };
}

async function identify(
  file: RawFile,
  head: Buffer,
  text: () => Chunks,
  options: SplitOptions,
): Promise<Omit<Recognised, "shape"> & { shape: string; partBytes: number }> {
  const kind = await loadKind(file.kind);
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

async function* withinOneNovel(blocks: AsyncIterable<Block>): AsyncGenerator<Block> {
  for await (const block of blocks) {
    if (block.at.byte + block.bytes.length > MAX_NOVEL_BYTES) throw novelTooLarge();
    yield block;
  }
}
