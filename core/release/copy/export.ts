import { createWriteStream } from "node:fs";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Selection } from "../../../schemas/copies.ts";
import type { TableFile } from "../../../schemas/release.ts";
import { tableNamed } from "../../tables/tables.ts";
import { assertNotWithdrawn, type Release, readFile } from "../read/open.ts";
import { parseRow, readLines } from "../read/rows.ts";
import { inspectDestination, occupied, writingTo } from "./destination.ts";
import { writeParquet } from "./parquet.ts";
import type { RawPlaces } from "./raw-files.ts";
import { prepareRejoining, type Rejoiners } from "./withheld.ts";

export type Format = "jsonl" | "parquet";

export type ExportOptions = {
  format: Format;
  /** Given for `--with-text`. */
  raw?: RawPlaces;
  onProgress?(done: number, total: number): void;
};

/** export.json */
export type Exported = {
  dataset: string;
  version: string;
  release_digest: string;
  format: Format;
  /** If true, the copy is not for redistribution. */
  with_text: boolean;
  partial: Selection | null;
  files: Pick<TableFile, "path" | "table" | "split" | "rows">[];
};

const SUMMARY_FILE = "export.json";
const LICENSES_FILE = "LICENSES.md";
export const NOTICE_FILE = "NOT_FOR_REDISTRIBUTION.md";
const UNFINISHED = ".exporting";

const NOTICE = `# Not for redistribution

This copy holds text that the release withholds because its licence does not allow publishing it. The text came
from your own copies of the raw files, and their terms apply: see ${LICENSES_FILE}. Share the release instead.
`;

/** Writes one file for each of the release's. Nothing gets its place until every checksum has matched. */
export async function exportRelease(
  release: Release,
  dir: string,
  options: ExportOptions,
): Promise<Exported> {
  assertNotWithdrawn(release);
  const stranger = (await inspectDestination(release, dir)).find(
    ({ path }) => !path.startsWith(`${UNFINISHED}/`),
  );
  if (stranger) throw occupied(dir, `files, such as ${stranger.path}`);
  const { dataset, version, release_digest } = release.manifest;
  const { format, raw } = options;
  const files = release.held.map(({ path, table, split, rows }) => ({
    path: pathFor(path, format),
    table,
    split,
    rows,
  }));
  const exported = {
    dataset,
    version,
    release_digest,
    format,
    with_text: Boolean(raw),
    partial: release.partial,
    files,
  };

  const unfinished = resolve(dir, UNFINISHED);
  await writingTo(dir, async () => {
    await rm(unfinished, { recursive: true, force: true });
    await mkdir(join(unfinished, "data"), { recursive: true });
    try {
      await writeTables(release, unfinished, options);
      const licenses = await copyLicenses(release, unfinished);
      if (raw) await writeFile(join(dir, NOTICE_FILE), NOTICE);
      for (const name of [...licenses, "data"]) await rename(join(unfinished, name), join(dir, name));
      await writeFile(join(dir, SUMMARY_FILE), `${JSON.stringify(exported, null, 2)}\n`);
    } finally {
      await rm(unfinished, { recursive: true, force: true });
    }
  });
  return exported;
}

function pathFor(path: string, format: Format): string {
  return path.replace(/\.jsonl\.gz$/, `.${format}`);
}

async function writeTables(
  release: Release,
  folder: string,
  { format, raw, onProgress }: ExportOptions,
): Promise<void> {
  const rejoiners = raw ? await prepareRejoining(release, raw, folder) : {};
  const { name, manifest, held } = release;
  const metadata = {
    release: name,
    release_digest: manifest.release_digest,
    ...(raw && { notice: "Not for redistribution" }),
  };
  for (const [i, file] of held.entries()) {
    const path = join(folder, pathFor(file.path, format));
    await mkdir(dirname(path), { recursive: true });
    if (format === "parquet")
      await writeParquet(path, tableNamed(file.table), rowsOf(release, file, rejoiners), metadata);
    else
      await pipeline(linesOf(release, file, rejoiners), createWriteStream(path, { highWaterMark: 1 << 20 }));
    onProgress?.(i + 1, held.length);
  }
}

async function* rowsOf(
  release: Release,
  file: TableFile,
  rejoiners: Rejoiners,
): AsyncGenerator<{ row: Record<string, unknown>; size: number }> {
  const [schema, rejoin] = [tableNamed(file.table).schema, rejoiners[file.table]];
  for await (const line of readLines(release, file)) {
    const released = parseRow(release, file, line, schema);
    const row = rejoin ? await rejoin(released) : released;
    yield { row, size: row === released ? line.text.length : JSON.stringify(row).length };
  }
}

/** Where no text is put back, these are the bytes that `content_sha256` is the hash of. */
async function* linesOf(release: Release, file: TableFile, rejoiners: Rejoiners): AsyncGenerator<string> {
  if (rejoiners[file.table]) {
    for await (const { row } of rowsOf(release, file, rejoiners)) yield `${JSON.stringify(row)}\n`;
  } else for await (const { text } of readLines(release, file)) yield `${text}\n`;
}

async function copyLicenses(release: Release, folder: string): Promise<string[]> {
  const file = release.manifest.documents.find(({ path }) => path === LICENSES_FILE);
  if (file) await pipeline(readFile(release, file), createWriteStream(join(folder, file.path)));
  return file ? [file.path] : [];
}
