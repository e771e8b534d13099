import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { NumberRows } from "../../core/io/formats/csv-numbers.ts";
import { readRecords } from "../../core/io/formats/records.ts";

const START = { line: 1, byte: 0 };
const delimiters = fc.constantFrom(",", ";", "\t");
const lineEnds = fc.constantFrom("\n", "\r\n");

function read(text, delimiter = ",") {
  const rows = [];
  const dialect = { syntax: "csv", delimiter, columns: ["a", "b", "c"] };
  const sink = { add: (fields, where) => rows.push({ line: where().line, cells: Object.values(fields) }) };
  const progress = [...readRecords({ bytes: Buffer.from(text), at: START }, dialect, sink)];
  return {
    rows,
    refused: progress.flatMap(({ refused }) => refused.map(({ at, reason }) => [at.line, reason])),
  };
}

test("rows are cut where papaparse cuts them", () => {
  const cell = fc.string({ unit: fc.constantFrom(...'x1 ,;\t"\n\r灯😀'), maxLength: 6 });
  const row = fc.tuple(cell, cell, cell).map(([a, b, c]) => [a, `${b}7`, c]);
  fc.assert(
    fc.property(fc.array(row, { minLength: 1 }), delimiters, lineEnds, (table, delimiter, newline) => {
      const text = Papa.unparse(table, { delimiter, newline });
      const { rows, refused } = read(text, delimiter);
      expect(refused).toEqual([]);
      expect(rows.map(({ cells }) => cells)).toEqual(Papa.parse(text, { delimiter, newline }).data);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("the byte-level path reads what papaparse reads, and stops only at a row that is not plain", () => {
  const maxima = [999_999_999, 999_999_999, 5];
  const odd = fc.constantFrom(
    "",
    "007",
    "00",
    "-1",
    " 1",
    "1.0",
    '"1"',
    "1e3",
    "1,2",
    "4294967297",
    "1000000000",
    "1\r",
    "/",
    ":",
  );
  const cell = (max) => fc.oneof({ weight: 20, arbitrary: fc.nat(max).map(String) }, odd);
  const row = fc.tuple(cell(999_999_999), cell(999), cell(6));
  fc.assert(
    fc.property(fc.array(row), delimiters, lineEnds, (table, delimiter, newline) => {
      const lines = table.map((cells) => cells.join(delimiter) + newline);
      const parsed = lines.map(
        (line) => Papa.parse(line.replace(/\r?\n$/, ""), { delimiter, newline: "\n" }).data[0],
      );
      const isPlain = (cells, i) =>
        !lines[i].includes('"') &&
        cells.length === 3 &&
        cells.every((text, column) => /^(0|[1-9]\d*)$/.test(text) && Number(text) <= maxima[column]);
      const plain = [...parsed.map(isPlain), false].indexOf(false);

      const rows = new NumberRows(Buffer.from(lines.join("")), delimiter, maxima);
      expect(rows.read(0)).toBe(lines.slice(0, plain).join("").length);
      expect([...rows.values.subarray(0, 3 * rows.count)].map(String)).toEqual(parsed.slice(0, plain).flat());
    }),
    { seed: 2, numRuns: 2000 },
  );
});

test("an unclosed quote costs its own row, not the rest of the file", () => {
  for (const rest of ["7,8,9\n", '7,"8\n8",9\n']) {
    const { rows, refused } = read(`1,2,3\n4,"5,6\n${rest}0,1,2`);
    expect(refused).toEqual([[2, "an unclosed quote"]]);
    expect(rows.map(({ cells }) => cells[0])).toEqual(["1", "7", "0"]);
  }
});

test("ragged rows and stray quotes are refused with their lines; empty rows and a repeated header are no records", () => {
  const { rows, refused } = read(
    '1,"two\nlines",3\n1,2\n1,2,3,4\n1,"a"b",3\n\n,,\nA,B,C\n1,5" disk,="0141",,\n',
  );
  expect(refused).toEqual([
    [3, "fewer fields than the header has"],
    [4, "more fields than the header has"],
    [5, "a stray quote inside a quoted field"],
  ]);
  expect(rows.at(-1)).toEqual({ line: 9, cells: ["1", '5" disk', '="0141"'] });
  expect(rows).toHaveLength(2);
});
