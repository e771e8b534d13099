import fc from "fast-check";
import { expect, test } from "vitest";
import { BadRecord } from "../../core/io/formats/faults.ts";
import { advance, START } from "../../core/io/formats/positions.ts";
import { listOf } from "../../core/io/formats/python-list.ts";
import { countOf, idOf } from "../../core/io/formats/values.ts";

function outcome(read) {
  try {
    return read();
  } catch (error) {
    if (error instanceof BadRecord) return `refused: ${error.reason}`;
    throw error;
  }
}

test.each([
  ["17", "17"],
  [17, "17"],
  [" 17.0 ", "17"],
  ["1,234,567", "1234567"],
  ['="0017"', "0017"],
  ["１７", "17"],
  ["9007199254740993", "9007199254740993"],
  ["12e45678901234567890123456789012", "12e45678901234567890123456789012"],
  ["9.0072E+15", "refused: id was rounded to scientific notation"],
  ["", "refused: id is missing"],
  ["Total", "refused: a row of totals"],
])("the id %j is %j", (written, id) => {
  expect(outcome(() => idOf(written, "id"))).toBe(id);
});

test.each([
  ["1481305", undefined, 1481305],
  ["1.481.305", undefined, 1481305],
  ["1\u202f481", undefined, 1481],
  ["1,481.00", undefined, 1481],
  ["4,0", undefined, 4],
  ["12.000", undefined, "refused: n ends in .000, which may be decimals or thousands (set `decimal`)"],
  ["12.000", ",", 12000],
  ["12.000", ".", 12],
  ["4.5", undefined, "refused: n is not a count"],
  ["-1", undefined, "refused: n is not a count"],
  ["", undefined, "refused: n is not a count"],
])("the count %j with decimal %j is %j", (written, decimal, count) => {
  expect(outcome(() => countOf(written, "n", decimal))).toBe(count);
});

test.each([
  [`['a, b', "it's", 'say \\'hi\\' "x"',]`, ["a, b", "it's", `say 'hi' "x"`]],
  ["['\\xe9\\u706f\\U0001f600\\\\', u'x']", ["é灯😀\\", "x"]],
  ["[]", []],
  ["", []],
  [["a"], ["a"]],
  ["['a' 'b']", "refused: tags is not a list such as ['a', 'b']"],
  ["['a', 'b", "refused: tags is not a list such as ['a', 'b']"],
])("the list %j is %j", (written, items) => {
  expect(outcome(() => listOf(written, "tags"))).toEqual(items);
});

test("lines are counted alike at any alignment", () => {
  const bytes = fc.array(fc.constantFrom(10, 10, 0, 11, 0x8a, 0xff), { size: "max", maxLength: 2000 });
  fc.assert(
    fc.property(fc.oneof(bytes, fc.constant(Array(2000).fill(10))), fc.nat(7), (all, skip) => {
      const part = Uint8Array.from(all).subarray(skip);
      expect(advance(START, part).line).toBe(1 + part.filter((byte) => byte === 10).length);
    }),
    { seed: 3 },
  );
});
