// What a table is. The card, Croissant, the JSON Schemas, `pull`, `export`, `trace` and `verify` follow from this.

import type * as z from "zod";
import type { Split } from "../../schemas/common.ts";
import type { PublicManifest } from "../../schemas/release.ts";
import type { Faults, Ledger } from "./ledger.ts";

/** What a row was made from. `verify` checks that all of it is there and may be released, and `trace` follows it. */
export type Links = {
  sources?: string[];
  novel?: string;
  chapters?: string[];
  trajectory?: string;
  user?: string;
  /** Its novel may lie in another split than it does. */
  anySplit?: true;
};

export type SplitRule = {
  /** A table without splits lies under `train`, and serves every split of the others. */
  applies(manifest: PublicManifest): boolean;
  /** Undefined where the row that decides it is not there. */
  of(links: Links, ledger: Ledger): Split | undefined;
};

/** Where a row stands: its split, and what is known of the rows before it. */
export type Place = { split: Split; ledger: Ledger };

export type Table<Name extends string = string, Row = Record<string, unknown>, Note = unknown> = {
  name: Name;
  schema: z.ZodObject & z.ZodType<Row>;
  /** What one row is. */
  meaning: string;
  /** For the card: what a model may be given, and what gives the answer away. `Backticks` mark fields. */
  uses?: [inputs: string, answers: string];
  /** Unique within the table. */
  id(row: Row): string;
  /** The fields in which `trace` looks for an id. */
  tracedBy: string[];
  split: SplitRule;
  links(row: Row): Links;
  /** What the rows of later tables are checked against. Any thread takes a `note`, and one `remember`s them all in order. */
  note?(row: Row): Note;
  remember?(note: Note, place: Place): void;
  /** What `verify` asks of a row beyond its schema and links, under the name of each check. They see only earlier tables. */
  counts?(row: Row): Faults;
  references?(row: Row, place: Place): Faults;
  licences?(row: Row, place: Place): Faults;
};

/** Field names as `uses` has them. */
export function fields(names: string[]): string {
  return names.map((name) => `\`${name}\``).join(", ");
}
