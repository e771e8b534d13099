import type { Dialect } from "./blocks.ts";
import { cellSplitter, unwrappingSplitter } from "./csv.ts";
import { BadRecord } from "./faults.ts";
import { assertShallow, parseJson, parseJsonExactly, repeatsKey } from "./json.ts";

/** A record of any syntax, by column name. Cells of CSV are strings. */
export type Fields = Record<string, unknown>;

/** The one field of a record that is a bare JSON string. No column's name can look like it. */
export const BARE_STRING = "(a string)";

/** A field that is added to a JSON record with a key twice, in any spelling. It holds the record as it was written. */
export const AS_WRITTEN = "written_with_a_key_twice";

/** Names such as `bookId` and `reviewNum`, once they are all in one case. */
const RUN_TOGETHER =
  /^(qidian|webnovel|source)?(agent|book|chapter|entity|event|paragraph|review|reveiw|user)(id|type|num|amount)$/;

/** "Book Id", " book-id ", "bookId" and "BOOKID" are all `book_id`. */
export function columnName(written: string): string {
  const words = written.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase();
  const name = words.match(/[\p{L}\p{N}]+/gu)?.join("_") ?? "";
  return RUN_TOGETHER.exec(name)?.slice(1).filter(Boolean).join("_") ?? name;
}

/** JSON has no header, and one record may lack a key or be of another sort, so the records' keys vote. */
export function usualColumns(sample: string[][]): string[] {
  const votes = new Map<string, number>();
  for (const name of sample.flat()) votes.set(name, (votes.get(name) ?? 0) + 1);
  return [...votes].filter(([, count]) => 4 * count >= sample.length).map(([name]) => name);
}

/** Gives a record's fields, or undefined for an empty row. Throws `BadRecord`. */
export type FieldReader = (record: string) => Fields | undefined;

export function fieldReader(dialect: Dialect): FieldReader {
  return dialect.syntax === "csv" ? csvFields(dialect) : jsonFields(dialect);
}

/** Old DOS programs end a file with the control character SUB. */
const BLANK = /^[\s\cZ]*$/;

function csvFields({ delimiter, columns }: Dialect): FieldReader {
  // Spreadsheets pad rows, the header included, with empty cells.
  const width = columns.findLastIndex((name) => name !== "") + 1;
  const split = (width > 1 ? unwrappingSplitter : cellSplitter)(delimiter);
  const firstLetter = columns.findIndex((name) => name !== "");
  return (record) => {
    const cells = split(record);
    if (cells.every((cell) => BLANK.test(cell))) return undefined;
    if (cells.length < width) throw new BadRecord("fewer fields than the header has");
    for (let i = columns.length; i < cells.length; i++) {
      if (!BLANK.test(cells[i])) throw new BadRecord("more fields than the header has");
    }
    // Files that were joined end to end repeat their header.
    if (cells[firstLetter].length >= columns[firstLetter].length && /^\D+$/.test(cells[firstLetter])) {
      if (columns.every((name, i) => columnName(cells[i] ?? "") === name)) return undefined;
    }
    const fields: Fields = {};
    for (let i = 0; i < width; i++) fields[columns[i]] = cells[i];
    return fields;
  };
}

function jsonFields({ syntax }: Dialect): FieldReader {
  const plainNames = new Set<string>();
  /** By position. Most records have the keys of the last, and comparing costs less than a look-up. */
  const usualNames: string[] = [];
  return (record) => {
    // `trim` also takes the byte-order marks of files that were joined end to end.
    const text = syntax === "json_array" ? record.trim().slice(0, -1) : record.trim();
    if (BLANK.test(text) || text === ",") return undefined;
    if (syntax === "json_lines") assertShallow(text);
    const value = parseJson(text);
    if (typeof value === "string") return { [BARE_STRING]: value };
    if (typeof value !== "object" || value === null || Array.isArray(value))
      throw new BadRecord("not a JSON object");

    let fields = value as Fields;
    let plain = true;
    let exact = true;
    let at = 0;
    for (const name in fields) {
      const field = fields[name];
      if (typeof field === "number" && field > Number.MAX_SAFE_INTEGER) exact = false;
      if (usualNames[at++] === name) continue;
      if (plainNames.has(name) || columnName(name) === name) {
        plainNames.add(name);
        usualNames[at - 1] = name;
      } else plain = false;
    }
    if (!exact) fields = parseJsonExactly(text) as Fields;
    if (!plain)
      fields = Object.fromEntries(Object.entries(fields).map(([name, field]) => [columnName(name), field]));
    if (repeatsKey(text, fields)) fields[AS_WRITTEN] = text;
    return fields;
  };
}
