import { expect, it } from "vitest";
import { readTable, source, writeProject } from "../support/builds.ts";
import { cli, cliJson } from "../support/cli.ts";
import { holding, NOVELS, objectsIn } from "../support/event-logs.ts";
import { inspect } from "./support.ts";

// As numbers, the two ids would be the same.
const [BOOK, OTHER] = ["18014398509481985", "18014398509481984"];
const LIST = `qidianUrl,webnovelUrl,qidianBookId,webnovelBookId\nu,v,1001,${BOOK}\nu,,1002,\n`;
const COUNTS = `bookID,chapterID,paragraphID,reviewNum
${BOOK},10,2,1
${BOOK},9,-1,5
${BOOK},9,10,2
${BOOK},9,9,3
${BOOK},9,9,3
${OTHER},1,1,7
`;
const PHRASE = "my aunt's xylophone";

function comments(people) {
  const rows = Array.from(
    { length: people },
    (_, n) => `r${n},${PHRASE},user-${n},1001,${n ? "" : "r1"},4.4\n`,
  );
  return `reviewId,content,userID,bookId,sourceReveiwId,totalscore\n${rows.join("")}`;
}

function projectWith(access, people) {
  const talk = source("talk", [{ path: "talk/*.csv" }], { kind: "qidian", access });
  if (access === "granted") talk.agreement = "A data transfer agreement.";
  return writeProject(
    { sources: [NOVELS, talk] },
    { "talk/list.csv": LIST, "talk/said.csv": comments(people) },
  );
}

it("places comments along chapters and books by their numbers, for each site", async () => {
  const sources = [NOVELS, source("counts", [{ path: "q/*.csv" }], { kind: "qidian" })];
  const { release } = await writeProject({ sources }, { "q/list.csv": LIST, "q/counts.csv": COUNTS }).build();
  expect(readTable(release, "comment_priors")).toMatchObject([
    {
      site: "webnovel",
      books: 1,
      chapters: 2,
      paragraph_comments: 11,
      outside_paragraphs: 5,
      per_chapter: [
        { from_comments: 1, chapters: 1 },
        { from_comments: 8, chapters: 1 },
      ],
      along_chapter: [0, 0, 3, 0, 0, 1, 0, 2, 0, 0],
      along_book: [0, 0, 10, 0, 0, 0, 0, 1, 0, 0],
      written: null,
    },
    { site: "unlisted", paragraph_comments: 7 },
  ]);
  expect(await cliJson(["verify", release, "--raw"])).toMatchObject({ ok: true });
});

it.each(["BOOKID,CHAPTERID,PARAGRAPHID,REVIEWNUM", "bookid,chapterid,paragraphid,reviewAmount"])(
  "reads the header %s",
  async (header) => {
    const found = await inspect("qidian", COUNTS.replace(/.*/, header));
    expect(found.comment_priors).toEqual((await inspect("qidian", COUNTS)).comment_priors);
  },
);

it("refuses comments in an open source before it stores them", async () => {
  const project = projectWith("open", 12);
  const { status, stderr } = await cli(["build", project.manifest, "--store", project.store]);
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/said.csv: it holds comments.*access: granted/s),
  ]);
  expect(holding(objectsIn(project.store), PHRASE)).toEqual([]);
});

it("keeps granted comments under personal/, and releases totals only over ten people", async () => {
  const project = projectWith("granted", 10);
  const { release } = await project.build();
  const written = {
    users: 10,
    on_books: 9,
    replies: 1,
    mean_characters: PHRASE.length,
    stars: [0, 0, 0, 9, 0],
  };
  expect(readTable(release, "comment_priors")).toMatchObject([{ site: "qidian", written }]);
  for (const text of [PHRASE, "user-3"])
    expect(new Set(holding(objectsIn(project.store), text).map((key) => key.split("/")[0]))).toEqual(
      new Set(["personal"]),
    );
  await cliJson(["forget", "user-3", "--source", "talk", "--store", project.store]);
  expect(readTable((await project.build()).release, "comment_priors")).toEqual([]);
});
