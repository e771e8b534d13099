import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { traceId } from "../../core/audit/trace.ts";
import { TABLES } from "../../core/tables/tables.ts";
import { readTable } from "../support/builds.ts";
import { cli } from "../support/cli.ts";
import { DERIVED, open, shelf } from "./support.ts";

const { store, release } = shelf();

const trace = async (id) => traceId(await open(release), id);

test("a paragraph of a withheld novel leads to its chapter's line in the raw file", async () => {
  const { novel_id } = readTable(release, "novels").find(({ has_text }) => !has_text);
  const [{ chapters, paragraph, origins }] = await trace(`${novel_id}_ch03#ch03_p005`);
  expect(paragraph).toEqual({ id: "ch03_p005", number: 5 });
  expect(origins).toMatchObject([
    { source_id: "withheld", license: DERIVED, files: [{ name: "withheld.txt" }] },
  ]);
  const lines = readFileSync(join(store, origins[0].files[0].raw), "utf8").split("\n");
  expect(lines[Number(chapters[0].locator.replace("line ", "")) - 1]).toBe("CHAPTER 3");
  await expect(trace(`${novel_id}_ch03#ch03_p006`)).rejects.toThrow(/has no paragraph/);
});

const ABOUT_NOVELS = TABLES.filter(
  ({ name, schema }) => schema.shape.novel_id && !name.startsWith("human_") && !schema.shape.model,
).map(({ name, schema }) => [name, schema]);

test.each(ABOUT_NOVELS)("each id in a row of %s leads to its novel's file", async (table, { shape }) => {
  const row = readTable(release, table).at(-1);
  const { source_ref } = readTable(release, "novels").find(({ novel_id }) => novel_id === row.novel_id);
  for (const field of Object.keys(shape).filter((name) => name.endsWith("_id"))) {
    const [{ novel, origins }] = await trace(row[field]);
    expect(novel).toMatchObject({ novel_id: row.novel_id, locator: source_ref.locator });
    expect(origins[0].files).toMatchObject([{ name: source_ref.file, sha256: source_ref.sha256 }]);
  }
});

test("a trope, a rating source and a source without rows lead to their files and terms", async () => {
  const [{ name }] = readTable(release, "trope_priors");
  expect(await trace(name)).toMatchObject([
    { row: { table: "trope_priors" }, origins: [{ source_id: "tropes" }] },
  ]);
  expect(await trace("ratings")).toMatchObject([
    { row: { table: "rating_priors" }, origins: [{ files: [{ name: "goodreads_ratings.csv" }] }] },
  ]);
  expect(await trace("closed")).toMatchObject([{ row: null, origins: [{ fetched: false }] }]);
  await expect(trace("nobody")).rejects.toThrow(/no row of tiny@1.0.0 has the id "nobody"/);
});

test("the command shows an example's trajectory, chapters, raw file and licence", async () => {
  const [{ example_id, trajectory_id, history }] = readTable(release, "state_updates");
  const { stdout } = await cli(["trace", release, example_id]);
  for (const part of [trajectory_id, `${history[0].chapter_id}, at line`, "raw/sha256/", "publish: "])
    expect(stdout).toContain(part);
});
