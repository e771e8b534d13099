import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { Reality } from "../../schemas/reality.ts";
import { FREE, filesUnder, novelText, readTable, source, writeProject } from "../support/builds.ts";
import { cliJson } from "../support/cli.ts";

const TITLES = ["Harbour", "Lantern", "The Letter", "Knife", "Summer"];
const PEOPLE = Array.from({ length: 12 }, (_, person) => 770_001 + person);

it("compares a build with those who rated its novels, if their source may be used", async () => {
  const novels = TITLES.map((title, at) => ({ path: `novels/${at}.txt`, title, author: `Ann ${title}son` }));
  const rows = PEOPLE.flatMap((person) =>
    [1, 2, 3, 4, 5, 6].map((book) => `${person},${book},${1 + ((person * book) % 5)}`),
  );
  const books = [...novels, { title: "Harbour", author: "Someone Else" }];
  const project = writeProject(
    { simulation: { trajectories: 12, novels_per_reader: 3 }, max_quarantined: 0.1 },
    {
      ...Object.fromEntries(novels.map(({ path }, at) => [path, novelText(at)])),
      "shop/books.csv": [
        "Book Id,Title,Author",
        ...books.map(({ title, author }, at) => `${at + 1},${title},${author}`),
      ].join("\n"),
      // Unrated, quarantined, and written as only the general path reads it.
      "shop/ratings.csv": ["user_id,book_id,rating", ...rows, "5,1,0", "6,1,9", '"7", 2,4.0'].join("\n"),
      "shop/mine.csv": "Book Id,Title,Author,My Rating\n91,Knife,Ann Knifeson,5\n92,Fork,Ann Knifeson,2\n",
    },
  );
  const build = (publish) => {
    const shop = source("shop", [{ path: "shop/*" }], { kind: "goodreads", license: { ...FREE, publish } });
    project.write({ sources: [source("novels", novels), shop] });
    return project.build();
  };

  const { release } = await build("derived");
  const text = (path) => readFileSync(join(release, path), "utf8");
  const reality = Reality.parse(JSON.parse(text("reality.json")));
  expect(reality).toMatchObject({ matched_novels: 5, people: 14, ratings: 62, taste_gain: { based_on: 12 } });
  expect(text("README.md")).toContain("62 ratings of 5 novels");
  expect(text("README.md")).not.toContain("have not been validated");
  expect(text("data_build_report.md")).toContain("Do ways of learning come in a like order");
  expect(
    filesUnder(release).filter((path) => new RegExp(`\\b(${PEOPLE.join("|")})\\b`).test(text(path))),
  ).toEqual([]);

  const [{ user_id }] = readTable(release, "trajectories");
  expect(text("build.yaml")).toContain("novels_per_reader: 3");
  expect(readTable(release, "observations").filter((row) => row.user_id === user_id)).toHaveLength(3);
  expect(await cliJson(["verify", release])).toMatchObject({ ok: true });

  const without = await build("none");
  expect(existsSync(join(without.release, "reality.json"))).toBe(false);
  expect(["match", "sift", "reality"].map((stage) => without.tasks[stage])).toMatchObject(
    Array(3).fill({ run: 0, reused: 0 }),
  );
});
