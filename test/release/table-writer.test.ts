import { expect, it } from "vitest";
import { sha256 } from "../../core/digest.ts";
import { collect } from "../../core/io/store/objects.ts";
import { Workspace } from "../../core/io/store/workspace.ts";
import { gunzipped } from "../../core/io/table-reader.ts";
import { TableWriter } from "../../core/io/table-writer.ts";
import { tempStore } from "../support/temp.ts";

it("keeps rows of any size and script, in order, across blocks", async () => {
  const rows = [1, 100_000, 100_000, 174_000, 700_000, 700_000, 5].map((size, at) => ({
    at,
    text: "章".repeat(size),
  }));
  const store = tempStore();
  const writer = new TableWriter(new Workspace(store, "derived/task/"));
  for (const row of rows) await writer.add("chapters", "train", row);
  const [part] = await writer.close();
  const expected = sha256(rows.map((row) => `${JSON.stringify(row)}\n`).join(""));
  expect(sha256(await collect(gunzipped(store.read(part.key))))).toBe(expected);
  expect(part).toMatchObject({ rows: rows.length, content_sha256: expected });
});

it("gives its parts by split, whichever got a row first", async () => {
  const writer = new TableWriter(new Workspace(tempStore(), "derived/task/"));
  for (const split of ["test", "train", "validation"]) await writer.add("novels", split, {});
  expect((await writer.close()).map(({ split }) => split)).toEqual(["train", "validation", "test"]);
});
