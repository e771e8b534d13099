// The checks on a batch of rows that need nothing of their own table, so that any thread can run them.
import { isUtf8 } from "node:buffer";
import type { TableFile } from "../../schemas/release.ts";
import { asBuffer } from "../io/formats/chunks.ts";
import { repeatsKey } from "../io/formats/json.ts";
import { LF } from "../io/formats/positions.ts";
import { tryRow } from "../release/read/rows.ts";
import type { Ledger } from "../tables/ledger.ts";
import type { Links } from "../tables/table.ts";
import { tableNamed } from "../tables/tables.ts";
import { CHECKS } from "./checks.ts";
import type { Samples } from "./samples.ts";

/** Whole lines of one file. */
export type Batch = Pick<TableFile, "table" | "split"> & { bytes: Uint8Array<ArrayBuffer> };

/** `entry` is absent if the line fails its table's schema. */
export type CheckedLine = {
  faults?: [check: string, fault: string][];
  entry?: { id: string; links: Links; note: unknown };
};

/** Checks the batches of one table after another. */
export type Checker = {
  /** How many batches are worth having under way. */
  width: number;
  /** Called before each table, once every earlier batch is in the ledger. */
  begin(ledger: Ledger, samples: Samples): (batch: Batch) => Promise<CheckedLine[]>;
  close(): Promise<unknown>;
};

export const ON_THIS_THREAD: Checker = {
  width: 1,
  begin: (ledger, samples) => async (batch) => checkBatch(batch, ledger, samples),
  close: async () => undefined,
};

const RULES = Object.entries(CHECKS).filter(([, { row }]) => row);

export function checkBatch(batch: Batch, ledger: Ledger, samples: Samples): CheckedLine[] {
  const [table, place] = [tableNamed(batch.table), { split: batch.split, ledger }];
  const check = (text: string): CheckedLine => {
    const { row, fault = "" } = tryRow(text, table.schema);
    if (!row) return invalid(fault);
    // The value that parsing drops was checked by nothing, and another parser may keep that one.
    if (repeatsKey(text, row)) return invalid("it has a key twice");
    const entry = { table, row, id: table.id(row), links: table.links(row) };
    const { novel, trajectory, user } = entry.links;
    const line: CheckedLine = {
      entry: { id: entry.id, links: { novel, trajectory, user }, note: table.note?.(row) },
    };
    for (const [name, rule] of RULES) {
      for (const fault of rule.row?.(entry, place, samples) ?? []) {
        line.faults ??= [];
        line.faults.push([name, fault]);
      }
    }
    return line;
  };
  const bytes = asBuffer(batch.bytes);
  const [lines, wellFormed] = [[] as CheckedLine[], isUtf8(bytes)];
  let start = 0;
  for (let end = bytes.indexOf(LF); end >= 0; end = bytes.indexOf(LF, start)) {
    const isText = wellFormed || isUtf8(bytes.subarray(start, end));
    lines.push(isText ? check(bytes.toString("utf8", start, end)) : invalid("it is not UTF-8"));
    start = end + 1;
  }
  if (start < bytes.length) lines.push(invalid("it does not end in a line break"));
  return lines;
}

function invalid(fault: string): CheckedLine {
  return { faults: [["schemas", fault]] };
}
