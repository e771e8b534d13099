import { NovelRow } from "../../schemas/novels.ts";
import type { Faults, Ledger } from "./ledger.ts";
import { unpublished } from "./links.ts";
import { BY_WORK } from "./splits.ts";
import type { Table } from "./table.ts";
export const NOVELS: Table<"novels", NovelRow, NovelRow> = {
  name: "novels",
  schema: NovelRow,
  meaning: "A novel or excerpt, with its licence class and its place in a raw file",
  id: (row) => row.novel_id,
  tracedBy: ["novel_id", "work_id"],
  split: BY_WORK,
  links: (row) => ({ novel: row.novel_id }),
  note: (row) => row,
  remember(row, { split, ledger }) {
    ledger.novels.set(row.novel_id, { row, split, chapters: 0 });
    ledger.shingles.set(row.novel_id, new Set());
  },
  *references({ source_ref: { source_id, file, sha256 } }, { ledger }) {
    if (ledger.sources.get(source_id)?.files.some((raw) => raw.name === file && raw.sha256 === sha256))
      return;
    yield `the manifest has no file ${source_id}::${file} with sha256 ${sha256}`;
  },
  licences: (row, { ledger }) => novelPastTheGate(row, ledger),
};

export function* novelPastTheGate(novel: NovelRow, ledger: Ledger): Faults {
  const { novel_id, has_text, license_class, source_ref } = novel;
  if (ledger.manifest.parameters.exclude.includes(novel_id)) yield `${novel_id} is excluded, but released`;
  yield* unpublished([source_ref.source_id], ledger);
  const license = ledger.sources.get(source_ref.source_id)?.license;
  if (!license) return;
  if (has_text !== (license.publish === "text")) {
    yield `${novel_id} has has_text ${has_text}, but ${source_ref.source_id} has publish: ${license.publish}`;
  }
  if (license_class !== license.class) {
    yield `${novel_id} has license_class ${license_class}, but ${source_ref.source_id} has ${license.class}`;
  }
}
