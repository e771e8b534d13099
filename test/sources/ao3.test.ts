import { expect, it } from "vitest";
import { readTable, source, writeProject } from "../support/builds.ts";
import { cliJson } from "../support/cli.ts";
import { NOVELS } from "../support/event-logs.ts";
import { inspect } from "./support.ts";

const HEADER = "creation date,language,restricted,complete,word_count,tags,\n";
const works = (count, rest) => `2021-02-26,${rest}\n`.repeat(count);

const WORKS = [
  HEADER,
  works(8, "en,false,true,1500,1+2+3+9"),
  works(4, "en,false,false,5000,3+4+5"),
  works(6, "en,true,true,,4+6+7"),
  works(2, "zh,false,false,300,"),
].join("");

const TAGS = `id,type,name,canonical,cached_count,merger_id
1,Freeform,Slow Burn,true,8,
2,Freeform,slowburn,false,8,1
3,Freeform,Angst,true,12,
4,Freeform,Redacted,false,10,1
5,Freeform,Time Travel,true,4,
6,Freeform,Redacted,true,6,
7,Freeform,my own words,false,6,
9,Fandom,Some Series,true,8,
`;

it("gives lengths by language, and leaves a missing word count out of the mean", async () => {
  const found = await inspect("ao3", WORKS);
  expect(found.length_priors).toEqual([
    {
      source_id: "ao3",
      language: "en",
      works: 18,
      complete: 14,
      mean_words: 2666.67,
      lengths: [
        { from_words: 1024, works: 8, complete: 8 },
        { from_words: 4096, works: 4, complete: 0 },
      ],
    },
    expect.objectContaining({ language: "zh", works: 2, complete: 0, mean_words: 300 }),
  ]);
  expect(found.notes).toEqual([expect.stringContaining("both the works and the tags")]);
  expect((await inspect("ao3", WORKS, { partBytes: 100 })).length_priors).toEqual(found.length_priors);
});

it("quarantines a work whose tags or length cannot be read", async () => {
  const bad = ["en,false,true,10,1+x", "en,false,true,-3,1", "en,false,,10,1"].map((rest) => works(1, rest));
  expect(await inspect("ao3", WORKS + bad.join(""))).toMatchObject({
    records_kept: 20,
    records_quarantined: 3,
  });
});

it("counts a trope once a work under its canonical name, and releases no rare or other tag", async () => {
  const sources = [NOVELS, source("archive", [{ path: "ao3/*.csv" }], { kind: "ao3" })];
  const { release } = await writeProject({ sources }, { "ao3/a.csv": WORKS, "ao3/b.csv": TAGS }).build();
  expect(readTable(release, "trope_priors")).toMatchObject([
    { name: "Angst", kind: "freeform", novel_count: 12, source_ids: ["archive"] },
    { name: "Slow Burn", novel_count: 18, related: [{ name: "Angst", novel_count: 12, lift: 1.1111 }] },
  ]);
  expect(readTable(release, "length_priors")).toHaveLength(2);
  expect(await cliJson(["verify", release, "--raw"])).toMatchObject({ ok: true });
});
