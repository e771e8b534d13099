import type { SourceEntry, SourceFile } from "../../../schemas/release.ts";
import { sumOf } from "../../numbers.ts";
import { DOUBT } from "../../text/structure/notes.ts";
import type { Contents } from "../contents.ts";
import { type Block, heading, paragraph, type Section, type Text, table, webLink } from "../model.ts";
import { count, percent, size } from "../numbers.ts";

/** A build may have thousands of files. The public manifest lists them all. */
const MAX_ROWS = 300;
/** More notes than this are folded away, so that they do not bury the rest of the page. */
const OPEN_NOTES = 12;

type Tally = "bytes" | "records_in" | "records_kept" | "records_quarantined";
const TALLY_COLUMNS = [">Size", ">Records in", ">Kept", ">Quarantined"];

export function sourcesSection({ manifest }: Contents): Section {
  const fetched = manifest.sources.filter((source) => source.fetched);
  const recorded = manifest.sources.filter((source) => !source.fetched);
  const rows = fetched.map(({ id, kind = "", access, files }) => [
    { code: id },
    kind,
    access,
    count(files.length),
    ...tallies(files),
  ]);
  return {
    title: "Sources",
    blocks: [
      ...limitedTable(["Source", "Kind", "Access", ">Files", ...TALLY_COLUMNS], rows),
      rawFiles(fetched),
      ...notFetched(recorded),
      ...quarantine(fetched, manifest.parameters.max_quarantined),
      ...notes(fetched),
    ],
  };
}

export function limitedTable(columns: string[], rows: Text[][]): Block[] {
  const shown = table(columns, rows.slice(0, MAX_ROWS));
  if (rows.length <= MAX_ROWS) return [shown];
  return [shown, paragraph(`${count(rows.length - MAX_ROWS)} more are in \`public_manifest.json\`.`)];
}

function tallies(files: SourceFile[]): string[] {
  const sum = (field: Tally): number => sumOf(files, (file) => file[field] ?? 0);
  return [
    size(sum("bytes")),
    count(sum("records_in")),
    count(sum("records_kept")),
    count(sum("records_quarantined")),
  ];
}

function rawFiles(sources: SourceEntry[]): Block {
  const rows = sources.flatMap(({ id, files }) =>
    files.map((file) => [
      { code: id },
      webLink(file.name, file.url),
      file.shape ?? "",
      { code: file.sha256?.slice(0, 12) ?? "" },
      ...tallies([file]),
    ]),
  );
  return {
    kind: "folded",
    summary: `Raw files (${count(rows.length)})`,
    blocks: limitedTable(["Source", "File", "Read as", "SHA-256 begins", ...TALLY_COLUMNS], rows),
  };
}

function notFetched(sources: SourceEntry[]): Block[] {
  if (sources.length === 0) return [];
  const rows = sources.map(({ id, access, reason = "", how_to_obtain = "" }) => [
    { code: id },
    access,
    reason,
    how_to_obtain,
  ]);
  return [
    heading("Recorded and not fetched"),
    paragraph("These sources were never requested, and nothing in the release comes from them."),
    ...limitedTable(["Source", "Access", "Why not", "How to obtain"], rows),
  ];
}

function quarantine(sources: SourceEntry[], limit: number): Block[] {
  const rows = sources.flatMap(({ id, files }) =>
    files.flatMap(({ name, quarantine_reasons = {} }) =>
      Object.entries(quarantine_reasons).map(([reason, records]) => [
        { code: id },
        name,
        reason,
        count(records),
      ]),
    ),
  );
  if (rows.length === 0) return [heading("Quarantine"), paragraph("No record was quarantined.")];
  return [
    heading("Quarantine"),
    paragraph(
      "These records could not be read. They stay in the builder's store, and their content is not released. " +
        `This build allowed up to ${percent(limit)} of a file.`,
    ),
    ...limitedTable(["Source", "File", "Reason", ">Records"], rows),
  ];
}

function notes(sources: SourceEntry[]): Block[] {
  const all = sources.flatMap(({ id, notes, files }) =>
    [{ name: "", notes }, ...files].flatMap(({ name, notes = [] }) =>
      notes.map((note) => ({
        isDoubt: note.startsWith(DOUBT),
        row: [{ code: id }, name, note],
      })),
    ),
  );
  const doubts = all.filter(({ isDoubt }) => isDoubt).map(({ row }) => row);
  const others = all.filter(({ isDoubt }) => !isDoubt).map(({ row }) => row);
  return [
    ...noteTable("Doubtful splits into chapters", doubts),
    ...noteTable("Notes from the parsers", others),
  ];
}

function noteTable(title: string, rows: Text[][]): Block[] {
  if (rows.length === 0) return [];
  const summary = `${title} (${count(rows.length)})`;
  const blocks = limitedTable(["Source", "File", "Note"], rows);
  return rows.length > OPEN_NOTES ? [{ kind: "folded", summary, blocks }] : [heading(summary), ...blocks];
}
