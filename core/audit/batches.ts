// The checks on a batch of rows that need nothing of their own table, so that any thread can run them.
import { isUtf8 } from "node:buffer";
import type { TableFile } from "../../schemas/release.ts";
import { repeatsKey } from "../io/formats/json.ts";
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
    if (!row) return { faults: [["schemas", fault]] };
    // The value that parsing drops was checked by nothing, and another parser may keep that one.
    if (repeatsKey(text, row)) return { faults: [["schemas", "it has a key twice"]] };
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
  const bytes = Buffer.from(batch.bytes.buffer, batch.bytes.byteOffset, batch.bytes.length);
  const [lines, wellFormed] = [[] as CheckedLine[], isUtf8(bytes)];
  for (let start = 0; start < bytes.length; ) {
    const end = (bytes.indexOf(10, start) + 1 || bytes.length + 1) - 1;
    if (end === bytes.length) lines.push({ faults: [["schemas", "it does not end in a line break"]] });
    else if (!wellFormed && !isUtf8(bytes.subarray(start, end)))
      lines.push({ faults: [["schemas", "it is not UTF-8"]] });
    else lines.push(check(bytes.toString("utf8", start, end)));
    start = end + 1;
  }
  return lines;
}
