// Finds rows by id, parsing only the lines that hold it.

import type { Split } from "../../schemas/common.ts";
import type { Release } from "../release/read/open.ts";
import { parseRow, readLines } from "../release/read/rows.ts";
import type { Table } from "../tables/table.ts";

export type Found<Row = Record<string, unknown>> = {
  table: Table;
  split: Split;
  row: Row;
  path: string;
  line: number;
};

export type Search<Row> = {
  table: Table<string, Row> & Table;
  /** A string that the row must have as a value somewhere. */
  value: string;
  accept(row: Row): boolean;
  /** The rows all lie in one file, so the search can end with that file. */
  oneFile?: boolean;
};

/** Each file is read to its end, so that its checksum is checked before a row of it is believed. */
export async function findRows<Row>(release: Release, search: Search<Row>): Promise<Found<Row>[]> {
  const { table, value, accept, oneFile } = search;
  const mark = JSON.stringify(value);
  const found: Found<Row>[] = [];
  for (const file of release.held.filter((file) => file.table === table.name)) {
    for await (const line of readLines(release, file)) {
      if (!line.text.includes(mark)) continue;
      const row = parseRow<Row>(release, file, line, table.schema);
      if (accept(row)) found.push({ table, split: file.split, row, path: file.path, line: line.number });
    }
    if (oneFile && found.length > 0) break;
  }
  return found;
}
