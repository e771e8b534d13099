import fc from "fast-check";
import { expect, test } from "vitest";
import { leaningsOf } from "../../core/sources/novelupdates/leanings.ts";
import { relatedTropes } from "../../core/sources/novelupdates/shared-novels.ts";
import { TropePrior } from "../../schemas/priors.ts";
import { tempStore } from "../support/temp.ts";
import { inspect, mergedSource, priorsOf } from "./support.ts";

const TAGS =
  '  \n{"name":"Weak to Strong","title":"Starts small."}\n{"name":"Unused","title":"Never listed."}\n';
const GENRES = '{"name": "Action", "description": "Fights."}\n';
const OLD_LIST = `id,name,genres,tags,rating
1,A,['action'],"['weak to strong', ""king's man""]",4.5
2,B,['action'],"['weak to strong', 'weak to strong']",3.0
3,C,['drama'],['weak to strong'],0.0
`;
const LIST = `${OLD_LIST}4,D,['drama'],[],2\n`;

async function tropes(sources, withText = true) {
  const store = tempStore();
  const merged = [];
  for (const [id, files] of Object.entries(sources)) {
    merged.push({ ...(await mergedSource(store, id, "novelupdates", files)), withText });
  }
  return (await priorsOf(store, merged)).tropePriors.map((row) => TropePrior.parse(row));
}

test("vocabularies join lists across sources, whatever their case", async () => {
  const rows = await tropes({ words: [TAGS, GENRES], list: [LIST] });
  expect(
    rows.map(({ kind, name, novel_count, mean_rating }) => [kind, name, novel_count, mean_rating]),
  ).toEqual([
    ["genre", "Action", 2, 3.75],
    ["genre", "drama", 2, 2],
    ["tag", "Unused", 0, null],
    ["tag", "Weak to Strong", 3, 3.75],
    ["tag", "king's man", 1, 4.5],
  ]);
  expect(rows[3]).toMatchObject({
    definition: "Starts small.",
    source_ids: ["list", "words"],
    related: [{ name: "Action", kind: "genre", novel_count: 2, lift: 1.3333 }],
  });
  expect(await tropes({ list: [LIST], words: [GENRES, TAGS] })).toEqual(rows);
});

test("related tropes are those that counting every pair gives", () => {
  const novel = fc.uniqueArray(fc.nat(13), { maxLength: 14, size: "max" });
  fc.assert(
    fc.property(fc.array(novel), (novels) => {
      const count = (...tropes) =>
        novels.filter((own) => tropes.every((trope) => own.includes(trope))).length;
      const all = Array.from({ length: 14 }, (_, trope) => trope);
      const expected = all.map((a) =>
        all
          .map((b) => ({
            trope: b,
            shared: count(a, b),
            overlap: count(a, b) / (count(a) + count(b) - count(a, b)),
          }))
          .filter(({ trope, shared }) => trope !== a && shared >= 2)
          .sort((x, y) => y.overlap - x.overlap)
          .slice(0, 8),
      );
      expect(
        relatedTropes(
          novels.map((own) => Int32Array.from(own)),
          14,
        ),
      ).toEqual(expected);
    }),
    { numRuns: 30 },
  );
});

test("rows that a spreadsheet wrapped in quotes are read, with or without the header", async () => {
  const [header, ...rows] = LIST.trimEnd().split("\n");
  const wrapped = (row) => `"${row.replaceAll('"', '""')}"`;
  for (const first of [header, wrapped(header)]) {
    const list = [first, ...rows.map(wrapped)].join("\r\n");
    expect(await tropes({ list: [list] })).toEqual(await tropes({ list: [LIST] }));
  }
});

test("definitions are withheld from a source without text", async () => {
  expect((await tropes({ words: [TAGS] }, false)).map(({ definition }) => definition)).toEqual(["", ""]);
});

test("a novel in two releases of a list, or in two sources, counts once", async () => {
  const once = await tropes({ list: [LIST] });
  expect(await tropes({ list: [OLD_LIST.replace("4.5", "4.4"), LIST] })).toEqual(once);
  expect(await tropes({ list: [LIST], mirror: [LIST] })).toEqual(once);
});

test("bad rows are quarantined", async () => {
  const found = await inspect("novelupdates", `${LIST}5,E,action,[],4\n6,F,[],[],5.1\n,,,,stars\n`);
  expect(found.quarantine_reasons).toEqual({
    "genres is not a list such as ['a', 'b']": 1,
    "rating is not a number from 0 to 5": 1,
    "the novel has no name or id": 1,
  });
});

test("leanings go by whole words", () => {
  expect(leaningsOf("Female Protagonist").female_agency).toBeGreaterThan(0);
  expect(leaningsOf("Male Protagonist").female_agency).toBeLessThan(0);
  expect(leaningsOf("Reverse Harem")).toEqual(leaningsOf("Female Protagonist"));
  expect(leaningsOf("Slow Romance").pacing_speed).toBeLessThan(0);
  expect(Object.values(leaningsOf("Adapted to Drama")).some(Boolean)).toBe(false);
});
