import { Failure } from "../../errors.ts";
import type { Chunks } from "../store/store.ts";
import { asBuffer, joined } from "./chunks.ts";
import { csvScanner, QUOTE } from "./csv.ts";
import { BrokenSyntax } from "./faults.ts";
import { arrayScanner, cutShort, sequenceScanner } from "./json.ts";
import { MAX_RECORD_BYTES, MIB } from "./limits.ts";
import { advance, describePosition, LF, type Position } from "./positions.ts";
import { INCOMPLETE, lineScanner, type Scanner } from "./scanner.ts";

const LONG_RECORD_BYTES = 1 << 16;

/** `json_sequence` is objects that follow one another, each over several lines. */
export const SYNTAXES = ["text", "csv", "json_lines", "json_array", "json_sequence"] as const;
export type Syntax = (typeof SYNTAXES)[number];

export type Dialect = { syntax: Syntax; delimiter: string; columns: string[] };

/** Whole records, and where they start. A reader that learns their count of `lines` notes it, to spare a second count. */
export type Block = { bytes: Buffer; at: Position; lines?: number };

export function scannerFor({ syntax, delimiter }: Dialect, bytes: Buffer, final: boolean): Scanner {
  if (syntax === "csv") return csvScanner(bytes, final, delimiter);
  if (syntax === "json_array") return arrayScanner(bytes, final);
  return syntax === "json_sequence" ? sequenceScanner(bytes, final) : lineScanner(bytes, final);
}

/** Cuts text that starts with a record, at `from`, into blocks. Every byte is in one, and the last may be empty. */
export async function* blocksOf(chunks: Chunks, dialect: Dialect, from: Position): AsyncGenerator<Block> {
  let at = from;
  let held: Buffer[] = [];
  let [heldBytes, scannedBytes] = [0, 0];
  for await (const chunk of cutAtFirstLine(chunks)) {
    held.push(chunk);
    heldBytes += chunk.length;
    // A long record is scanned again only when twice as much of it has come.
    if (scannedBytes > LONG_RECORD_BYTES && heldBytes < 2 * scannedBytes) continue;
    const bytes = joined(held);
    const end = wholeRecords({ bytes, at }, dialect, false);
    held = end < bytes.length ? [bytes.subarray(end)] : [];
    heldBytes = scannedBytes = bytes.length - end;
    if (end === 0) continue;
    const block: Block = { bytes: bytes.subarray(0, end), at };
    yield block;
    at =
      block.lines === undefined
        ? advance(at, block.bytes)
        : { line: at.line + block.lines, byte: at.byte + end };
  }
  const last = { bytes: Buffer.concat(held), at };
  wholeRecords(last, dialect, true);
  yield last;
}

/** The first line usually completes the record that is held over, and then the rest needs no copying. */
async function* cutAtFirstLine(chunks: Chunks): AsyncGenerator<Buffer> {
  for await (const bytes of chunks) {
    const chunk = asBuffer(bytes);
    const cut = chunk.indexOf(LF) + 1;
    yield* [chunk.subarray(0, cut), chunk.subarray(cut)].filter((piece) => piece.length > 0);
  }
}

/** How many of the bytes are whole records. */
function wholeRecords({ bytes, at }: Block, dialect: Dialect, final: boolean): number {
  const { syntax } = dialect;
  const lineEach = syntax === "json_lines" || (syntax === "csv" && !bytes.includes(QUOTE));
  // A novel's lines are no records, and only the whole has a limit.
  if (syntax === "text" || (lineEach && bytes.length <= MAX_RECORD_BYTES))
    return final ? bytes.length : bytes.lastIndexOf(LF) + 1;
  try {
    const endOf = scannerFor(dialect, bytes, final);
    let start = 0;
    while (start < bytes.length) {
      const end = endOf(start);
      if ((end === INCOMPLETE ? bytes.length : end) - start > MAX_RECORD_BYTES) {
        throw new BrokenSyntax(`a record of over ${MAX_RECORD_BYTES / MIB} MiB`, start, "limit_exceeded");
      }
      if (end === INCOMPLETE) break;
      start = end;
    }
    if (final && syntax === "json_array" && !bytes.toString("latin1").trimEnd().endsWith("]"))
      throw cutShort(start);
    return start;
  } catch (error) {
    if (!(error instanceof BrokenSyntax)) throw error;
    const where = advance(at, bytes.subarray(0, error.offset));
    throw new Failure(error.code, `${error.message} at ${describePosition(where)}`, {
      line: where.line,
      hint: "No later record can be found. Mend the file there, or get a whole copy.",
    });
  }
}
