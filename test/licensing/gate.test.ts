import { expect, it } from "vitest";
import { novelId, workId } from "../../core/licensing/ids.ts";
import { splitOf } from "../../core/readers/splits.ts";
import { FREE, novelText, publicManifest, readTable, source, writeProject } from "../support/builds.ts";
import { cli } from "../support/cli.ts";

it("gives editions of one work one id, and other works another", () => {
  const editions = [
    ["Moby-Dick; or, The Whale", "Moby Dick", "MOBY DICK (Illustrated)", "Moby Dick or The Whale"],
    ["The Adventures of Huckleberry Finn", "Adventures of Huckleberry Finn, Complete"],
    ["Les Misérables", "Les Miserables"],
    ["紅樓夢", "《紅樓夢》（全本）", "紅樓夢：程乙本"],
    ["Anne of Avonlea"],
    ["Anne of the Island"],
    ["!!!"],
    ["???"],
  ];
  const ids = editions.map((titles) => [...new Set(titles.map(workId))]);
  expect(ids.map(({ length }) => length)).toEqual(editions.map(() => 1));
  expect(new Set(ids.flat()).size).toBe(editions.length);
});

it("releases text, features or nothing by `publish`, drops an excluded novel, and splits by work", async () => {
  const novels = Object.fromEntries([...Array(12).keys()].map((n) => [`novels/book ${n}.txt`, novelText(n)]));
  const chapters = (mark) => [`第一章 开始\n${mark}走进了院子。`, `第二章 结束\n${mark}离开了院子。`];
  const bundle = ["甲", "乙", "甲"].map((novel, i) => ({ novel, chapters: chapters(`第${i}个人`) }));
  const withPublish = (publish) => ({ license: { ...FREE, publish } });
  const sources = [
    source("open", [{ path: "novels/book*.txt" }]),
    source("bundle", [{ path: "bundle.json" }], { kind: "webnovelbench" }),
    source("withheld", [{ path: "novels/a.txt" }], withPublish("derived")),
    source("private", [{ path: "novels/a.txt" }], withPublish("none")),
  ];
  const unsplit = (words) => `It was ${words}, and she went out with him to the harbour.\n\n`.repeat(3);
  Object.assign(novels, {
    "novels/kept.txt": unsplit("a cold day"),
    "novels/gone.txt": unsplit("very late"),
  });
  sources.splice(2, 0, source("doubted", [{ path: "novels/kept.txt" }, { path: "novels/gone.txt" }]));
  const exclude = [novelId("bundle", "bundle.json", "乙", 0), novelId("doubted", "gone.txt", "", 0)];
  const { release, doubtful_files } = await writeProject(
    { sources, exclude },
    { ...novels, "bundle.json": JSON.stringify(bundle) },
  ).build();

  expect(doubtful_files).toBe(1);
  const rows = readTable(release, "novels");
  const of = (id) => rows.filter(({ source_ref }) => source_ref.source_id === id);
  const textOf = ({ novel_id }) =>
    readTable(release, "chapters")
      .filter((chapter) => chapter.novel_id === novel_id)
      .map(({ title, paragraphs }) => title + paragraphs.map(({ text }) => text).join(""));
  expect(["open", "bundle", "withheld", "private"].map((id) => of(id).length)).toEqual([12, 2, 1, 0]);
  expect(textOf(of("withheld")[0])).toEqual(Array(6).fill(""));
  expect(of("bundle").map(textOf)).toEqual(
    [0, 2].map((i) => bundle[i].chapters.map((text) => text.replace("\n", ""))),
  );
  expect(of("open").filter(({ work_id }) => work_id === of("withheld")[0].work_id)).toHaveLength(1);
  expect(rows.map(({ split }) => split)).toEqual(rows.map(({ work_id }) => splitOf(work_id)));
  expect(publicManifest(release).sources.at(-1)).toMatchObject({ id: "private", fetched: true });
});

it.each([
  [{ exclude: ["nv_000000000000"] }, 2, "is no novel of these sources"],
  [{ exclude: [novelId("novels", "a.txt", "", 0)] }, 1, "no novel passes the licence gate"],
])("refuses %j", async (changes, expected, message) => {
  const project = writeProject(changes);
  const { status, stderr } = await cli(["build", project.manifest, "--store", project.store]);
  expect(stderr).toContain(message);
  expect(status).toBe(expected);
});
