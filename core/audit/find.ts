// Finds rows by id, parsing only the lines that hold it.
import { ROW_SCHEMAS } from "../../schemas/rows.ts";
import type { Table } from "../../schemas/tables.ts";
import type { Release } from "../release/read/open.ts";
import { parseRow, readLines } from "../release/read/rows.ts";
import type { Entry } from "../tables/ledger.ts";

export type Found<T extends Table = Table> = Extract<Entry, { table: T }> & { path: string; line: number };

export type Search<T extends Table> = {
  table: T;
  /** A string that the row must have as a value somewhere. */
  value: string;
  accept(row: Found<T>["row"]): boolean;
  /** The rows all lie in one file, so the search can end with that file. */
  oneFile?: boolean;
};

/** Each file is read to its end, so that its checksum is checked before a row of it is believed. */
export async function findRows<T extends Table>(release: Release, search: Search<T>): Promise<Found<T>[]> {
  const { table, value, accept, oneFile } = search;
  const mark = JSON.stringify(value);
  const found: Found<T>[] = [];
  for (const file of release.held.filter((file) => file.table === table)) {
    for await (const line of readLines(release, file)) {
      if (!line.text.includes(mark)) continue;
      const row = parseRow(release, file, line, ROW_SCHEMAS[table]) as Found<T>["row"];
      if (accept(row))
        found.push({
          table,
          split: file.split,
          row,
          path: file.path,
          line: line.number,
        } as unknown as Found<T>);
    }
    if (oneFile && found.length > 0) break;
  }
  return found;
}
