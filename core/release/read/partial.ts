// Which files a partial copy holds, and the two small files that say so.
import { parse, stringify } from "yaml";
import * as z from "zod";
import { Split } from "../../../schemas/common.ts";
import {
  CARD_OVERRIDE_FILE,
  PARTIAL_FILE,
  type PartialMark,
  type Selection,
} from "../../../schemas/copies.ts";
import type { PublicManifest, TableFile } from "../../../schemas/release.ts";
import { TABLES } from "../../tables/tables.ts";
import type { Document } from "../documents.ts";

export const CARD_FILE = "README.md";

const CardSettings = z.object({
  configs: z.array(
    z.looseObject({ config_name: z.string(), data_files: z.array(z.looseObject({ split: Split })) }),
  ),
});
type CardSettings = z.infer<typeof CardSettings>;

export function isSelected(selection: Selection, { table, split }: TableFile): boolean {
  return selection[table]?.includes(split) ?? false;
}

export function selectionOf(files: TableFile[]): Selection {
  const splitsOf = (table: string): Split[] =>
    Split.options.filter((split) => files.some((file) => file.table === table && file.split === split));
  const entries = TABLES.map(({ name }) => [name, splitsOf(name)] as const);
  return Object.fromEntries(entries.filter(([, splits]) => splits.length > 0));
}

export function describeSelection(selection: Selection): string {
  const tables = Object.entries(selection).map(([table, splits]) => `${table} (${splits.join(", ")})`);
  return tables.join(", ") || "no table";
}

/** The mark, and the card's settings for what is there: `load_dataset` fails on a split that is not. */
export function partialDocuments(manifest: PublicManifest, held: TableFile[], card = ""): Document[] {
  const tables = selectionOf(held);
  const mark: PartialMark = { release_digest: manifest.release_digest, tables };
  return [
    { path: PARTIAL_FILE, text: `${JSON.stringify(mark, null, 2)}\n` },
    { path: CARD_OVERRIDE_FILE, text: narrowed(settingsOf(card), tables) },
  ];
}

function settingsOf(card: string): CardSettings {
  try {
    return CardSettings.parse(parse(/^---\n(.*?\n)---\n/s.exec(card)?.[1] ?? "", { logLevel: "error" }));
  } catch {
    // A card that cannot be read names no table, and its damage shows in its checksum.
    return { configs: [] };
  }
}

function narrowed({ configs }: CardSettings, tables: Selection): string {
  const kept = configs
    .map((config) => ({
      ...config,
      data_files: config.data_files.filter(({ split }) => tables[config.config_name]?.includes(split)),
    }))
    .filter(({ data_files }) => data_files.length > 0);
  // Python reads YAML 1.1, in which more words and numerals need quotes.
  return stringify({ configs: kept }, { version: "1.1", lineWidth: 0 });
}
