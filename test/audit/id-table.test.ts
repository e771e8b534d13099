import fc from "fast-check";
import { expect, test } from "vitest";
import { fingerprintOfParsed, IdTable } from "../../core/id-table.ts";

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

test("values of one schema share a fingerprint only if they are equal", () => {
  const small = fc.string({ maxLength: 2, unit: fc.constantFrom("a", "话") });
  const value = fc.record(
    {
      names: fc.array(small, { maxLength: 2 }),
      note: fc.option(small),
      stars: fc.constantFrom(null, 0, -0, 0.5),
    },
    { noNullPrototype: true },
  );
  const all = fc.sample(value, { seed: 1, numRuns: 1000 });
  const distinct = (name) => new Set(all.map(name)).size;
  expect(distinct(fingerprintOfParsed)).toBe(distinct((one) => JSON.stringify(one)));
});
