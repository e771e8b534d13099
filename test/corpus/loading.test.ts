import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { publicManifest, readTable, sharedBuild, writeProject } from "../support/builds.ts";
import { classicsRelease } from "../support/classics.ts";
import { SWEEP } from "../support/sweeps.ts";
import { tempFolder } from "../support/temp.ts";

function expectedOf(release) {
  const { files, novel_count } = publicManifest(release);
  const counts = {};
  for (const { table, split, rows } of files) {
    counts[table] = { ...counts[table], [split]: (counts[table]?.[split] ?? 0) + rows };
  }
  const novelsRead = new Set(readTable(release, "observations").map(({ novel_id }) => novel_id));
  return { datasets: counts, duckdb: counts, query_rows: novelsRead.size, snippet_novels: novel_count };
}

// Both releases are in folders named 1.0.0, which `datasets` would take for one data set but for the card's digests.
test("`datasets` and DuckDB load every table of one release and then of the sample, each with its own rows", async () => {
  const first = SWEEP ? await classicsRelease() : (await writeProject().build()).release;
  const releases = [first, (await sharedBuild("sample", [])).built.release];
  const env = {
    ...process.env,
    HF_HOME: tempFolder(),
    HF_HUB_OFFLINE: "1",
    HF_DATASETS_DISABLE_PROGRESS_BARS: "1",
  };
  const { stdout } = await promisify(execFile)("python", ["test/corpus/load_tables.py", ...releases], {
    env,
  });
  expect(JSON.parse(stdout)).toEqual(releases.map(expectedOf));
}, 300_000);
