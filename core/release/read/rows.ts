import type * as z from "zod";
import type { Split } from "../../../schemas/common.ts";
import type { TableFile } from "../../../schemas/release.ts";
import { compiled } from "../../compiled.ts";
import { Failure, messageOf, Transient } from "../../errors.ts";
import { headOf } from "../../io/formats/chunks.ts";
import { statedEncoding, toUtf8, UTF8 } from "../../io/formats/encodings.ts";
import { linesOf } from "../../io/store/objects.ts";
import type { Chunks } from "../../io/store/store.ts";
import { gunzipped } from "../../io/table-reader.ts";
import { hasSplits } from "../../tables/tables.ts";
import { changed, type Release, readFile } from "./open.ts";
import { describeSelection } from "./partial.ts";
import { describeIssue } from "./public-manifest.ts";

/** Far above any row that a build writes. Without it, a small gzip could fill all memory. */
const MAX_ROW_BYTES = 256 << 20;

/**
 * A table's rows, checked against `schema` and the manifest's checksums: `readRows(release, "novels", NovelRow)`.
 * A table without splits gives all of its rows for any split. It fails if a partial copy lacks any of them.
 */
export async function* readRows<T>(
  release: Release,
  table: string,
  schema: z.ZodType<T>,
  split?: Split,
): AsyncGenerator<T> {
  const everySplit = split === undefined || !hasSplits(release.manifest, table);
  const files = release.manifest.files.filter(
    (file) => file.table === table && (everySplit || file.split === split),
  );
  const lacking = files.find((file) => !release.held.includes(file));
  if (lacking) {
    const message = `${release.address} is a partial copy without the ${lacking.split} split of ${table}`;
    throw new Failure("not_found", message, {
      details: [`it holds ${describeSelection(release.partial ?? {})}`],
      hint: `Add it: novel-feedback pull RELEASE ${release.address} --table ${table}`,
    });
  }
  for (const file of files)
    for await (const line of readLines(release, file)) yield parseRow(release, file, line, schema);
}

export type Line = { text: string; number: number };

/** One file's lines. It fails, at the latest after the last one, unless the file is what the manifest lists. */
export async function* readLines(release: Release, file: TableFile): AsyncGenerator<Line> {
  try {
    yield* numberedLines(gunzipped(readFile(release, file)));
  } catch (error) {
    if (error instanceof Failure || error instanceof Transient) throw error;
    throw changed(release, file.path, messageOf(error));
  }
}

export async function* numberedLines(chunks: Chunks): AsyncGenerator<Line> {
  let number = 0;
  for await (const text of linesOf(withBoundedRows(chunks))) yield { text, number: ++number };
}

export async function* withBoundedRows(chunks: Chunks): Chunks {
  let unbroken = 0;
  for await (const chunk of chunks) {
    unbroken = chunk.includes(10) ? 0 : unbroken + chunk.length;
    if (unbroken > MAX_ROW_BYTES) throw new Error("a row is over 256 MiB");
    yield chunk;
  }
}

/** An array of objects, unless it ends on its first line and more follows: that is one line among others. */
const JSON_ARRAY = /^\s*(?!.*\][ \t\r]*\n\s*[^\s,\]}])\[\s*[{\]]/;

/**
 * The lines of a user's file that are not blank, in the encoding that it states. If the file is one JSON array, each
 * element is a line, numbered by its position.
 */
export async function* filledLines(open: () => Chunks): AsyncGenerator<Line> {
  const encoding = statedEncoding(await headOf(open(), 1 << 16)) ?? UTF8;
  const text = (): Chunks => toUtf8(open(), encoding);
  const lines = JSON_ARRAY.test((await headOf(text(), 1 << 16)).toString())
    ? (await import("../../io/formats/json-lists.ts")).linesOfLists(text, new Set(["$[]"]))
    : text();
  for await (const line of numberedLines(lines)) if (line.text.trim() !== "") yield line;
}

export function parseRow<T>(release: Release, file: TableFile, line: Line, schema: z.ZodType<T>): T {
  const { row, fault } = tryRow(line.text, schema);
  if (row === undefined) throw changed(release, file.path, `line ${line.number}: ${fault}`);
  return row;
}

export function tryRow<T>(text: string, schema: z.ZodType<T>): { row?: T; fault?: string } {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return { fault: "it is not JSON" };
  }
  const parsed = compiled(schema).safeParse(value);
  return parsed.success ? { row: parsed.data } : { fault: describeIssue(parsed.error.issues[0]) };
}
