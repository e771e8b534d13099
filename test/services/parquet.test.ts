import { expect, test } from "vitest";
import { expectEqualParquet } from "../audit/python.ts";
import { loneCopy } from "../audit/support.ts";
import { sampleStore } from "../support/builds.ts";
import { SWEEP } from "../support/sweeps.ts";

test("pyarrow reads a release's Parquet with typed nested columns and the rows that DuckDB reads", async () => {
  const types = await expectEqualParquet(SWEEP ? (await sampleStore()).release : loneCopy());
  expect(types.chapters.paragraphs).toBe("list<element: struct<id: string, text: string>>");
  expect(types.rating_priors).toMatchObject({ histogram: "list<element: int64>", mean: "double" });
  expect(types.trajectories.events).toContain("explicit: struct<rating: int64, like: bool");
});
