import Papa from "papaparse";
import { BadRecord } from "./faults.ts";
import { MAX_RECORD_BYTES } from "./limits.ts";
import { CR, LF } from "./positions.ts";
import { INCOMPLETE, type Scanner } from "./scanner.ts";

export const QUOTE = 0x22;
const [SPACE, BACKSLASH] = [0x20, 0x5c];

/**
 * Finds the ends of rows, which papaparse cannot do in bytes. A quote that is never properly closed ends its
 * row with its line, so that it costs that row and not the rest of the file.
 */
export function csvScanner(bytes: Buffer, final: boolean, delimiter: string): Scanner {
  const separator = delimiter.charCodeAt(0);
  const find = (byte: number, from: number): number => {
    const at = bytes.indexOf(byte, from);
    return at < 0 ? bytes.length : at;
  };
  const endsField = (at: number): boolean => at >= bytes.length || [separator, LF, CR].includes(bytes[at]);
  function isEscaped(at: number): boolean {
    let backslashes = 0;
    while (bytes[at - 1 - backslashes] === BACKSLASH) backslashes++;
    return backslashes % 2 === 1;
  }
  /** MySQL and Spark write \" for "". A field is read that way from the first such quote that cannot be its end. */
  function closingQuote(from: number): number {
    let close = find(QUOTE, from);
    for (let escapes = false; close < bytes.length; ) {
      if (!escapes && bytes[close + 1] === QUOTE) close = find(QUOTE, close + 2);
      else if (isEscaped(close) && (escapes || !endsField(close + 1)))
        [escapes, close] = [true, find(QUOTE, close + 1)];
      else break;
    }
    return close;
  }
  // Both are kept between rows: a search for a quote may run to the end of the buffer.
  let [quote, lineFeed] = [-1, -1];

  return (start) => {
    for (let at = start; ; ) {
      if (quote < at) quote = find(QUOTE, at);
      if (lineFeed < at) lineFeed = find(LF, at);
      const lineEnd = lineFeed < bytes.length ? lineFeed + 1 : final ? bytes.length : INCOMPLETE;
      if (quote >= lineFeed) return lineEnd;
      at = quote + 1;
      // Only at the start of a field does a quote mean anything.
      if (quote > start && bytes[quote - 1] !== separator) continue;

      const close = closingQuote(at);
      if (close - start > MAX_RECORD_BYTES) return lineEnd;
      at = close + 1;
      while (bytes[at] === SPACE && separator !== SPACE) at++;
      if (at >= bytes.length) return !final ? INCOMPLETE : close < bytes.length ? bytes.length : lineEnd;
      if (!endsField(at)) return lineEnd;
    }
  };
}

/** Makes the function that gives the cells of one row. */
export function cellSplitter(delimiter: string): (row: string) => string[] {
  const parser = new Papa.Parser({ delimiter, newline: "\n" });
  return (row) => {
    const text = withoutLineEnd(row);
    if (!text.includes('"')) return text.split(delimiter);
    const { data, errors }: Papa.ParseResult<string[]> = parser.parse(text, 0, false);
    if (errors.length === 0 && data.length === 1) return data[0];
    if (text.includes('\\"')) {
      const doubled = text.replace(/\\(["\\\r\n])/g, (_, escaped) => (escaped === '"' ? '""' : escaped));
      const again: Papa.ParseResult<string[]> = parser.parse(doubled, 0, false);
      if (again.errors.length === 0 && again.data.length === 1) return again.data[0];
    }
    throw new BadRecord(
      errors[0]?.code === "MissingQuotes" ? "an unclosed quote" : "a stray quote inside a quoted field",
    );
  };
}

/**
 * As `cellSplitter`, for a table of several columns. A spreadsheet that expects another delimiter takes a whole
 * row for one cell, and saves it in quotes, perhaps with empty cells after it.
 */
export function unwrappingSplitter(delimiter: string): (row: string) => string[] {
  const split = cellSplitter(delimiter);
  return (row) => {
    const cells = split(row);
    const wrapped = !cells[1] && cells[0].includes(delimiter) && cells.findLastIndex(Boolean) === 0;
    return wrapped ? split(cells[0]) : cells;
  };
}

/** papaparse would leave a carriage return on the last cell, and takes spaces after a last quote for a fault. */
function withoutLineEnd(row: string): string {
  let end = row.length;
  while (end > 0 && "\n\r ".includes(row[end - 1])) end--;
  return row.slice(0, end);
}
