import { MANIFEST_FILE, type SourceEntry, type SourceFile } from "../../../schemas/release.ts";
import { sumOf } from "../../math/numbers.ts";
import { isDoubt } from "../concerns.ts";
import type { Contents } from "../contents.ts";
import {
  type Block,
  fileLink,
  heading,
  joined,
  noted,
  paragraph,
  type Section,
  type Text,
  table,
  webLink,
} from "../model.ts";
import { count, size } from "../numbers.ts";

/** A build may have thousands of files. The public manifest lists them all. */
export const MAX_ROWS = 300;
/** More notes than this are folded away, so that they do not bury the rest of the page. */
const OPEN_NOTES = 12;

type Counted = "bytes" | "records_in" | "records_kept" | "records_quarantined";
const TALLY_COLUMNS = [">Size", ">Records in", ">Kept", ">Quarantined"];

export function sourcesSection({ manifest }: Contents): Section {
  const fetched = manifest.sources.filter((source) => source.fetched);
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
      { kind: "paragraph", text: [fileLink(MANIFEST_FILE), " has all of this, for every file."] },
      ...limitedTable(["Source", "Kind", "Access", ">Files", ...TALLY_COLUMNS], rows),
      rawFiles(fetched),
      ...restrictions(manifest.sources),
      ...notes(fetched),
    ],
  };
}

export function limitedTable(columns: string[], rows: Text[][]): Block[] {
  return [table(columns, rows.slice(0, MAX_ROWS)), ...leftOut(rows.length)];
}

export function leftOut(rows: number): Block[] {
  if (rows <= MAX_ROWS) return [];
  return [
    { kind: "paragraph", text: [`${count(rows - MAX_ROWS)} more are in `, fileLink(MANIFEST_FILE), "."] },
  ];
}

function tallies(files: SourceFile[]): string[] {
  const sum = (field: Counted): number => sumOf(files, (file) => file[field] ?? 0);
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
      [
        { code: file.sha256 ?? "" },
        ...(file.stored_sha256 ? [", and after erasure ", { code: file.stored_sha256 }] : []),
      ],
      ...tallies([file]),
    ]),
  );
  return {
    kind: "folded",
    summary: `Raw files (${count(rows.length)})`,
    blocks: limitedTable(["Source", "File", "Read as", "SHA-256", ...TALLY_COLUMNS], rows),
  };
}

function restrictions(sources: SourceEntry[]): Block[] {
  const granted = sources.filter(({ access }) => access === "granted").map(({ id }) => ({ code: id }));
  const blocks: Block[] = notFetched(sources.filter(({ fetched }) => !fetched));
  if (granted.length > 0)
    blocks.push({ kind: "paragraph", text: ["Used under an agreement: ", ...joined(granted, ", "), "."] });
  if (blocks.length === 0)
    blocks.push(paragraph("No source was restricted: all those in the manifest are open, and were fetched."));
  return [heading("Restrictions"), ...blocks];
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
    paragraph("These sources were recorded but never requested, and nothing in the release comes from them."),
    ...limitedTable(["Source", "Access", "Why not", "How to obtain"], rows),
  ];
}

/** Doubts are not among them: they need attention. */
function notes(sources: SourceEntry[]): Block[] {
  const rows = sources.flatMap(({ id, notes, files }) =>
    [{ name: "", notes }, ...files].flatMap(({ name, notes = [] }) =>
      notes.filter((note) => !isDoubt(note)).map((note) => [{ code: id }, name, noted(note)]),
    ),
  );
  if (rows.length === 0) return [];
  const summary = `Notes from the parsers (${count(rows.length)})`;
  const blocks = limitedTable(["Source", "File", "Note"], rows);
  return rows.length > OPEN_NOTES ? [{ kind: "folded", summary, blocks }] : [heading(summary), ...blocks];
}
