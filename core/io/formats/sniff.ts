import type { Dialect, Syntax } from "./blocks.ts";
import { csvScanner, unwrappingSplitter } from "./csv.ts";
import { BadRecord } from "./faults.ts";
import { columnName } from "./fields.ts";

const DELIMITERS = [",", ";", "\t", "|"];

/** A header is looked for below at most this many rows of titles and comments. */
const MAX_TITLE_ROWS = 50;

/** One way to read a file, whose records then begin at byte `start`. */
export type Reading = Dialect & { start: number; titleRows: number };

/** How JSON files start. A title above a header may start with a bracket too, but not like these. */
const JSON_STARTS: [Syntax, RegExp][] = [
  ["json_array", /^\s*\[(?=\s*(["{[\]]|null|-?[\d.]+\s*[,\]]|$))/],
  ["json_sequence", /^(?=\s*\{[ \t\r]*\n)/],
  ["json_lines", /^(?=\s*\{)/],
  // The first line is damaged, or a comment.
  ["json_lines", /^(?=(?:[^\n]*\n){1,3}\{"[^\n]*\}\r?(\n|$))/],
];

export function byteOrderMarkLength(head: Buffer): number {
  return /^(ï»¿)*/.exec(head.toString("latin1", 0, 9))?.[0].length ?? 0;
}

export function jsonReading(head: Buffer): Reading | undefined {
  const mark = byteOrderMarkLength(head);
  const text = head.toString("latin1", mark);
  for (const [syntax, pattern] of JSON_STARTS) {
    const match = pattern.exec(text);
    if (match) return { syntax, delimiter: "", columns: [], start: mark + match[0].length, titleRows: 0 };
  }
  return undefined;
}

/** Each of the first rows taken as the header, with each likely delimiter: the upper rows first. */
export function csvReadings(head: Buffer, setting: string | undefined): Reading[] {
  const delimiters = setting === undefined ? DELIMITERS : [setting === "tab" ? "\t" : setting];
  return delimiters
    .flatMap((delimiter) => [...headersWith(head, delimiter)])
    .sort((a, b) => a.start - b.start);
}

function* headersWith(head: Buffer, delimiter: string): Generator<Reading> {
  const endOf = csvScanner(head, true, delimiter);
  const split = unwrappingSplitter(delimiter);
  let start = byteOrderMarkLength(head);
  for (let titleRows = 0; titleRows <= MAX_TITLE_ROWS && start < head.length; ) {
    const end = endOf(start);
    const row = head.toString("utf8", start, end);
    start = end;
    if (!/[\p{L}\p{N}]/u.test(row)) continue;
    try {
      yield { syntax: "csv", delimiter, columns: split(row).map(columnName), start, titleRows };
    } catch (error) {
      if (!(error instanceof BadRecord)) throw error;
    }
    titleRows++;
  }
}
