import * as z from "zod";
import { assertNotWithdrawn } from "../core/release/read/open.ts";
import { readRows } from "../core/release/read/rows.ts";
import type { Row, TableName } from "../core/tables/tables.ts";
import { TABLES, tableNamed } from "../core/tables/tables.ts";
import { Split } from "../schemas/common.ts";
import type { PublicManifest } from "../schemas/release.ts";
import { checked } from "./arguments.ts";
import { openNamed } from "./releases.ts";
import type { StoreOptions } from "./target.ts";

export type Release = {
  /** dataset@version */
  name: string;
  address: string;
  manifest: PublicManifest;
  /**
   * A table's rows, streamed and checked against its schema. A file that is not what the manifest lists fails the
   * loop, at the latest after its last row. A table without splits gives all of its rows for any `split`.
   */
  table<Name extends TableName>(name: Name, options?: { split?: Split }): AsyncIterable<Row<Name>>;
};

const Choice = z.object({ table: z.enum(TABLES.map(({ name }) => name)), split: Split.optional() });

/** Opens a folder, an s3:// or https:// address, or dataset@version (or @latest) in the store. */
export async function openRelease(reference: string, options: StoreOptions = {}): Promise<Release> {
  const release = await openNamed(reference, options);
  assertNotWithdrawn(release);
  const { name, address, manifest } = release;
  return {
    name,
    address,
    manifest,
    table<Name extends TableName>(name: Name, options = {}) {
      const { table, split } = checked(Choice, { ...options, table: name });
      const schema = tableNamed(table).schema as z.ZodType as z.ZodType<Row<Name>>;
      return { [Symbol.asyncIterator]: () => readRows(release, table, schema, split) };
    },
  };
}
