import fc from "fast-check";
import { expect, test } from "vitest";
import { IdTable } from "../../core/id-table.ts";

test("it answers as a Map that keeps each id's first record", () => {
  const entry = fc.tuple(fc.string({ maxLength: 2 }), fc.integer({ min: 0, max: 2 ** 32 - 1 }));
  fc.assert(
    fc.property(fc.array(entry, { size: "medium" }), (entries) => {
      const [table, map] = [new IdTable("n"), new Map()];
      for (const [id, n] of entries) {
        expect(table.get(id)).toEqual(map.get(id));
        expect(table.add(id, { n })).toBe(!map.has(id));
        if (!map.has(id)) map.set(id, { n });
      }
    }),
    { seed: 1, numRuns: 50 },
  );
});

test("it loses and invents nothing as it grows", () => {
  const table = new IdTable("n", "twice");
  const numbers = [...Array(20_000).keys()];
  expect(numbers.filter((n) => !table.add(`t_${n}`, { n, twice: 2 * n }))).toEqual([]);
  expect(numbers.filter((n) => table.get(`t_${n}`)?.twice !== 2 * n || table.get(`u_${n}`))).toEqual([]);
});
