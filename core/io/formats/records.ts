import { isUtf8 } from "node:buffer";
import { type Block, type Dialect, scannerFor } from "./blocks.ts";
import { NumberRows } from "./csv-numbers.ts";
import { BadRecord } from "./faults.ts";
import { type Fields, fieldReader } from "./fields.ts";
import { locator, type Position } from "./positions.ts";
import { skipSpace } from "./scanner.ts";
import { decodeUtf8, firstInvalidByte } from "./utf8.ts";

export const NOT_UTF8 = "invalid UTF-8 (if the file is in another encoding, set `encoding`)";

/** Takes the records of a file, in order. */
export type RecordSink = {
  /** To refuse the record, it throws `BadRecord` before it has changed anything. */
  add(fields: Fields, where: () => Position): void;
  /** A faster way in for CSV rows of whole numbers, none above its column's maximum. It must do as `add` does. */
  numbers?: { maxima: number[]; add(values: Int32Array, rows: number): void };
};

export type Refusal = { at: Position; reason: string; bytes: Buffer };

/** About this many bytes are read between two pauses. */
const STRIDE_BYTES = 1 << 20;

export type Progress = { kept: number; refused: Refusal[] };

/** Hands a block's records to `sink`. It pauses now and then, to say what became of those since the last pause. */
export function* readRecords(block: Block, dialect: Dialect, sink: RecordSink): Generator<Progress> {
  const { bytes, at } = block;
  const endOf = scannerFor(dialect, bytes, true);
  const fieldsOf = fieldReader(dialect);
  const locate = locator(bytes, at);
  const wellFormed = isUtf8(bytes);
  const numbers = dialect.syntax === "csv" ? sink.numbers : undefined;
  const rows = numbers && new NumberRows(bytes, dialect.delimiter, numbers.maxima);
  let [start, end] = [0, 0];
  const plain = { rows: 0, bytes: 0 };
  const where = (): Position => locate(skipSpace(bytes, start, end - 1));

  function readNumbers(progress: Progress): boolean {
    if (!rows) return false;
    end = rows.read(start);
    if (rows.count > 0) numbers?.add(rows.values, rows.count);
    progress.kept += rows.count;
    plain.rows += rows.count;
    plain.bytes += end - start;
    return rows.count > 0;
  }

  function readOne(progress: Progress): void {
    end = endOf(start);
    const invalid = wellFormed ? -1 : firstInvalidByte(bytes.subarray(start, end));
    try {
      if (invalid >= 0) throw new BadRecord(NOT_UTF8);
      const fields = fieldsOf(decodeUtf8(bytes, start, end));
      if (!fields) return;
      sink.add(fields, where);
      progress.kept++;
    } catch (error) {
      if (!(error instanceof BadRecord)) throw error;
      const position = invalid >= 0 ? locate(start + invalid) : where();
      progress.refused.push({ at: position, reason: error.reason, bytes: bytes.subarray(start, end) });
    }
  }

  while (start < bytes.length) {
    const progress: Progress = { kept: 0, refused: [] };
    for (const stop = Math.min(bytes.length, start + STRIDE_BYTES); start < stop; start = end) {
      if (!readNumbers(progress)) readOne(progress);
    }
    yield progress;
  }
  if (plain.bytes === bytes.length) block.lines = plain.rows;
}
